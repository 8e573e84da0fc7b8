package dev.jumpq.harness.litmus;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Verdict;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.openjdk.jcstress.infra.TestInfo;
import org.openjdk.jcstress.infra.runners.TestList;

/** One jcstress test of this package, for either engine. */
public record LitmusTest(TestInfo info, Class<?> type) {
  /** The suite that runs these tests in the explorer. */
  public static final String MODEL_SUITE = "explore";

  private static final String PREFIX = LitmusTest.class.getPackageName() + ".";
  private static final Set<Trait> WAITING =
      Set.of(Trait.TAKE, Trait.PUT, Trait.TIMED_POLL, Trait.TIMED_OFFER, Trait.TIMED_DRAIN);

  /** Every test that jcstress's annotation processor found, by name. */
  public static List<LitmusTest> all() {
    return TestList.tests().stream()
        .filter(name -> name.startsWith(PREFIX))
        .map(TestList::getInfo)
        .map(info -> new LitmusTest(info, load(info.binaryName())))
        .sorted(Comparator.comparing(test -> test.property().name()))
        .toList();
  }

  public static Class<?> load(String binaryName) {
    try {
      return Class.forName(binaryName);
    } catch (ClassNotFoundException staleBuild) {
      throw new IllegalStateException(staleBuild);
    }
  }

  /** Named by hazard and class, such as {@code claim.TwoProducers}. */
  public Property property() {
    String hazard = type.getPackageName().substring(PREFIX.length());
    return new Property(hazard + "." + type.getSimpleName(), info.description());
  }

  public int actors() {
    return info.threads();
  }

  public List<Trait> needs() {
    Needs needs = type.getAnnotation(Needs.class);
    return needs == null ? List.of() : List.of(needs.value());
  }

  /** Whether an actor may park. */
  public boolean waits() {
    return !Collections.disjoint(needs(), WAITING);
  }

  /**
   * Ends this test's check: a failure tells the queue's start, and a race that was meant for a link
   * and met none is no pass.
   */
  Check.Builder finish(Check.Builder check) throws ReflectiveOperationException {
    Check result = check.build();
    if (result.verdict() == Verdict.FAIL) {
      String start = newFixture().describeStart();
      return result.traces().isEmpty()
          ? check.note("The queue at the start: " + start + ".")
          : check.traces(result.traces().stream().map(each -> each.withStart(start)).toList());
    } else if (result.verdict() != Verdict.INCONCLUSIVE && !result.unsupported()) {
      newFixture().qualify(check);
    }
    return check;
  }

  private Fixture newFixture() throws ReflectiveOperationException {
    Field fixture = type.getDeclaredField("fixture");
    fixture.setAccessible(true);
    return (Fixture) fixture.get(type.getConstructor().newInstance());
  }

  /** Whether the current subject's stated capacity rules this test out; the check then says so. */
  public boolean isRuledOut(Check.Builder check) {
    try {
      type.getConstructor().newInstance();
      return false;
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Fixture.Unfit unfit) {
        check.notRun(String.valueOf(unfit.getMessage())).unsupported(!unfit.overOurLimit);
        return true;
      }
      throw thrown.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(thrown.getCause());
    } catch (ReflectiveOperationException staleBuild) {
      throw new IllegalStateException(staleBuild);
    }
  }
}
