package dev.jumpq.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.audit.code.Differences;
import dev.jumpq.reports.model.Change;
import dev.jumpq.reports.model.Shard;
import dev.jumpq.reports.model.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules by which a change gets its verdict. */
class ChangeAuditTest {
  private static final String PUBLISHER =
      """
      final AtomicInteger flag = new AtomicInteger();
      int data;
      int count;
      void a() {
        data = 1;
        flag.set(1);
      }
      void b() {
        if (flag.get() == 1 && data != 1) throw new IllegalStateException();
      }
      """;

  @TempDir Path folder;
  private CompiledBox base;
  private CompiledBox next;

  private void edit(String members, String old, String replacement) {
    assertThat(members).containsOnlyOnce(old);
    base = CompiledBox.of(members, folder);
    next = CompiledBox.of(members.replace(old, replacement), folder);
  }

  private List<Change> changes(boolean grows, String... scenarios) {
    Differences differences = Differences.between(base.scope(), next.scope());
    ChangeAudit audit = new ChangeAudit(differences, new Shard(1, 1), 1, () -> false, unused -> {});
    audit.run(Stream.of(scenarios).map(calls -> List.of(next.probe(calls, base, grows))), 1);
    return audit.result("base").changes();
  }

  private void expect(Verdict verdict, String reason, String... scenarios) {
    assertThat(changes(false, scenarios))
        .singleElement()
        .satisfies(change -> assertThat(change.reason()).contains(reason))
        .extracting(Change::verdict)
        .isEqualTo(verdict);
  }

  @Test
  void accessMustRunBesideAThreadThatUsesItsLocation() {
    edit(PUBLISHER, "flag.set(1)", "flag.setOpaque(1)");
    expect(Verdict.NOT_RUN, "no scenario reaches Box.a", "b|b");
    expect(Verdict.NOT_RUN, "beside another thread", "ab|c");
    expect(Verdict.FAIL, "IllegalStateException", "ab|c", "a|b");

    edit(PUBLISHER, "flag.set(1)", "flag.setRelease(1)");
    expect(Verdict.PASS, "1 scenario searched exhaustively", "a|b");
  }

  @Test
  void removedAccessMustHaveMetAnotherThreadInTheBase() {
    edit(PUBLISHER + "void c() {\nflag.get();\n}", "flag.get();\n", "");
    expect(Verdict.NOT_RUN, "beside another thread", "c|b");
    expect(Verdict.PASS, "", "c|a");
  }

  @Test
  void editedConditionMustGoBothWays() {
    edit(PUBLISHER + "void c() {\nif (count++ < 2)\nflag.get();\n}", "< 2", "< 1");
    expect(Verdict.NOT_RUN, "the branch from Box.c", "c|b");
    expect(Verdict.PASS, "", "cc|b");
  }

  @Test
  void throwThatNeverRanIsNotReached() {
    edit(PUBLISHER, "data = 1;", "if (count > 1000) throw new Error();\ndata = 1;");
    expect(Verdict.NOT_RUN, "no scenario reaches", "a|b");
  }

  @Test
  void methodThatLostItsLockMustRunBesideTraffic() {
    String locked = "int n; synchronized void a() { n++; } synchronized void b() { int m = n; }";
    edit(locked, "synchronized void b", "void b");
    expect(Verdict.NOT_RUN, "no scenario reaches", "a|a");
    expect(Verdict.NOT_RUN, "beside another thread", "ab|c");
    expect(Verdict.INCONCLUSIVE, "data race", "a|b");
  }

  @Test
  void newRaceOfAnAccessThatRacedBeforeNamesBothSides() {
    String racy =
        """
        final AtomicInteger x = new AtomicInteger();
        void a() {
          x.setRelease(1);
        }
        void b() {
          x.getPlain();
        }
        void c() {
          x.getAcquire();
        }
        """;
    edit(racy, "setRelease", "setPlain");
    expect(Verdict.PASS, "", "a|b");
    expect(
        Verdict.INCONCLUSIVE,
        "a data race between the acquire load of x in Box.c (Calls.java:17) and the plain store of"
            + " x in Box.a (Calls.java:11)",
        "a|b",
        "a|c");
  }

  @Test
  void faultIsInheritedOnlyIfItIsInTheSamePlace() {
    String hanging =
        """
        volatile int x;
        volatile int y;
        void a() {
          if (x == 0) early(); else late();
        }
        void early() {
          while (y == 0) {}
        }
        void late() {
          while (y == 7) {}
        }
        void b() {
          x = 1;
        }
        """;
    edit(hanging, "y == 7", "y == 0");
    assertThat(changes(false, "a|b")).noneMatch(change -> change.verdict() == Verdict.PASS);

    edit(hanging, "x = 1", "x = 2");
    assertThat(changes(false, "a|b", "ba|ba"))
        .singleElement()
        .matches(change -> change.verdict() == Verdict.PASS && change.alsoInBase());
  }

  @Test
  void oldFaultHidesNoSecondCauseOfTheSameFailure() {
    String racy =
        PUBLISHER
            .replace("data != 1", "data != 1 || count == 1")
            .replace("flag.set(1);", "flag.set(1);\ncount = 1;");
    edit(racy, "flag.set(1)", "flag.setOpaque(1)");
    expect(Verdict.INCONCLUSIVE, "may hide a new one: calls fails in other executions", "a|b");
  }

  @Test
  void scenarioThatAnOldFaultBreaksOffExercisesNothing() {
    edit(PUBLISHER + "void c() {\nthrow new Error();\n}", "flag.set(1)", "flag.setRelease(1)");
    expect(Verdict.INCONCLUSIVE, "may hide a new one", "ac|b");
    expect(Verdict.PASS, "1 scenario searched exhaustively", "ac|b", "a|b");
  }

  @Test
  void scenarioThatCanNoLongerRunIsNoPass() {
    edit(PUBLISHER, "data = 1;", "data = 1;\nnew java.io.File(\"\").exists();");
    expect(Verdict.INCONCLUSIVE, "runs in the base, and is now unsupported", "a|b", "aa|b");
  }

  @Test
  void scenariosGrowUntilTheyReachALaterLap() {
    String laps =
        """
        final AtomicInteger flag = new AtomicInteger();
        final int[] data = new int[4];
        int lap;
        void a() {
          data[++lap] = 1;
          if (lap == 1) { flag.set(1); return; }
          if (lap == 2) { flag.set(2); return; }
          flag.setRelease(lap);
        }
        void b() {
          int seen = flag.get();
          if (seen > 0 && data[seen] != 1) throw new IllegalStateException();
        }
        """;
    edit(laps, "setRelease", "setOpaque");
    expect(Verdict.NOT_RUN, "no scenario reaches", "a|b");
    assertThat(changes(true, "a|b")).extracting(Change::verdict).containsExactly(Verdict.FAIL);
  }
}
