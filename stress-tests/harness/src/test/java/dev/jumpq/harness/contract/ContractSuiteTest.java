package dev.jumpq.harness.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.harness.run.InProcess;
import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.SubjectSpec;
import dev.jumpq.harness.subject.SubjectSpec.Consumers;
import dev.jumpq.harness.testing.Controls;
import dev.jumpq.harness.testing.Harness;
import dev.jumpq.harness.testing.MonitorQueue;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jctools.queues.MpscChunkedArrayQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ContractSuiteTest {
  private static final ContractSuite SUITE = new ContractSuite();

  static List<String> checks() {
    return InProcess.names(SUITE);
  }

  static Stream<String> clauses() {
    return checks().stream()
        .filter(
            name ->
                !name.matches("(memory|loading)\\..*|queue.(longRun|equalElements|otherConsumer)"));
  }

  @ParameterizedTest
  @CsvSource({
    "slot-not-cleared, memory.elementsAfterPoll",
    "slot-not-cleared, memory.elementsAfterOtherRemovals",
    "link-not-cut, memory.nodesAfterPoll",
    "link-not-cut, memory.nodesAfterOtherRemovals",
    "needless-unsafe, loading.withoutUnsafe"
  })
  void catchesALeakOrANeedlessDependency(String control, String name) throws Exception {
    Check check = InProcess.check(SUITE, name, Controls.subject(control, "bounded"), 60);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
  }

  @ParameterizedTest
  @MethodSource("clauses")
  void catchesAQueueThatBreaksJustThatClause(String name) throws Exception {
    int target = Saboteur.TARGETS.stream().map(t -> t.split(" ", 2)[0]).toList().indexOf(name);
    assertThat(target).as("a control for " + name).isNotNegative();
    var subject =
        SubjectSpec.of(
            "saboteur",
            List.of(Harness.locationOf(Saboteur.class), OwnQueue.classpath().get(0)),
            Saboteur.class.getName() + ".of(" + target + ",{chunk},{capacity})");
    Check check = InProcess.check(SUITE, name, subject, 60);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.FAIL);
    assertThat(check.reason()).doesNotContain("the queue threw");
    assertThat(check.details()).startsWith("A new queue (chunk 2, capacity ");
  }

  @Test
  void catchesAnOffByOneCapacityWithOneCheck() throws Exception {
    var subject = Controls.subject("capacity-off-by-one", "bounded");
    assertThat(InProcess.check(SUITE, "queue.offer", subject, 60).verdict())
        .isEqualTo(Verdict.FAIL);
    assertThat(InProcess.check(SUITE, "queue.poll", subject, 60).verdict()).isEqualTo(Verdict.PASS);
  }

  @Test
  void correctQueuesPassOrLackTheMethod() throws Exception {
    List<SubjectSpec> subjects = new ArrayList<>(OwnQueue.shapes());
    subjects.add(Harness.subject(MpscChunkedArrayQueue.class, "{chunk},{capacity}"));
    subjects.add(Harness.subject(ArrayBlockingQueue.class, "{capacity}"));
    subjects.add(Harness.subject(LinkedBlockingQueue.class, ""));
    subjects.add(Harness.subject(ConcurrentLinkedQueue.class, ""));
    String[] allButLongRun =
        checks().stream().filter(name -> !name.equals("queue.longRun")).toArray(String[]::new);
    List<Check> checks = Harness.run(SUITE, subjects, 300, allButLongRun);
    assertThat(checks).hasSize(subjects.size() * allButLongRun.length);
    assertThat(checks).filteredOn(c -> c.verdict() != Verdict.PASS && !c.unsupported()).isEmpty();
    assertThat(checks)
        .filteredOn(check -> check.subject().equals("blocking-bounded") && check.unsupported())
        .extracting(Check::name)
        .allMatch(
            name -> name.matches("extra.fill|collection.(iteratorRemove|remove.*|retainAll)"));
  }

  @Test
  void aMissingMethodIsNotSaidToHaveThrown() throws Exception {
    Check check =
        InProcess.check(SUITE, "extra.fill", Harness.subject(ConcurrentLinkedQueue.class, ""), 0);
    assertThat(check.unsupported()).isTrue();
    assertThat(check.reason()).isEqualTo("the queue has no fill");
  }

  @ParameterizedTest
  @CsvSource({
    "DROPS_EQUAL_ELEMENT, queue.equalElements, FAIL",
    "SERVES_FIRST_CONSUMER_ONLY, queue.otherConsumer, FAIL",
    "SHORT_POSITION, queue.longRun, FAIL",
    "INT_POSITION, queue.longRun, INCONCLUSIVE"
  })
  void catchesARareFlaw(MonitorQueue.Flaw flaw, String name, Verdict verdict) throws Exception {
    Check check =
        InProcess.check(SUITE, name, Harness.monitorQueue(flaw).withConsumers(Consumers.MANY), 0);
    assertThat(check.verdict()).as(check.reason()).isEqualTo(verdict);
  }

  @Test
  void aLongRunThatWasCutShortSaysSo() throws Exception {
    for (SubjectSpec subject :
        List.of(
            OwnQueue.shape("bounded"),
            Harness.subject(MpscChunkedArrayQueue.class, "{chunk},{capacity}"))) {
      Check check = InProcess.check(SUITE, "queue.longRun", subject, 0);
      assertThat(check.verdict()).as(check.reason()).isEqualTo(Verdict.PASS);
      assertThat(check.notes()).singleElement().asString().contains("did not allow 2^32 elements");
    }
  }
}
