package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Facts;
import dev.jumpq.reports.digest.Facts.Fact;
import dev.jumpq.reports.digest.Words;
import dev.jumpq.reports.model.Platform;
import dev.jumpq.reports.model.Run;
import dev.jumpq.reports.model.SubjectInfo;
import dev.jumpq.reports.text.Shell;
import java.util.List;
import java.util.stream.Stream;

/** Where and how one run was made. */
record RunView(
    String label,
    String verdict,
    List<Fact> facts,
    String command,
    List<SubjectInfo> subjects,
    List<String> notes) {

  static RunView of(Run run) {
    Platform platform = run.platform();
    List<Fact> facts =
        Stream.of(
                new Fact("Platform", platform.equals(Platform.UNKNOWN) ? "not recorded" : ""),
                new Fact("CPU", Words.join(", ", platform.cpu(), Facts.cores(platform))),
                new Fact("OS", Words.join(", ", platform.os(), platform.arch())),
                new Fact("JVM", platform.jvm()),
                new Fact(
                    "Flags",
                    platform.flags().isEmpty() && !platform.jvm().isEmpty()
                        ? "none"
                        : Shell.quote(platform.flags())),
                new Fact("Run", Facts.conditions(run)))
            .filter(fact -> !fact.value().isEmpty())
            .toList();
    return new RunView(
        run.label(),
        run.verdict().id(),
        facts,
        Shell.quote(run.command()),
        run.subjects(),
        run.audit() == null ? run.notes() : List.of());
  }
}
