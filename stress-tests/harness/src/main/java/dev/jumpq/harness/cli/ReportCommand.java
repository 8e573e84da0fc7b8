package dev.jumpq.harness.cli;

import dev.jumpq.harness.run.Progress;
import dev.jumpq.reports.Reports;
import dev.jumpq.reports.model.Run;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = "Render saved runs again. Shards are merged, and other runs are compared.")
final class ReportCommand extends ResultCommand {
  @Parameters(paramLabel = "DIR", arity = "1..*", description = "A run's folder or result.json.")
  private List<Path> folders = List.of();

  @Override
  protected Run execute(Progress progress) {
    return Reports.combine(folders.stream().map(Reports::read).toList(), new ShardOptions());
  }
}
