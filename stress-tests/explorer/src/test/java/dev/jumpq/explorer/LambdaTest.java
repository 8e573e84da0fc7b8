package dev.jumpq.explorer;

import static dev.jumpq.explorer.Explored.outcomes;
import static dev.jumpq.explorer.Explored.returning;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.explorer.model.Exploration;
import dev.jumpq.explorer.model.Limit;
import java.io.Serializable;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A lambda that the real JVM made runs as its own expression, or not at all. */
class LambdaTest {
  @Test
  void constructorsAreToldApart() throws Exception {
    Supplier<Object> object = Object::new;
    Supplier<Object> list = ArrayList::new;
    agrees(() -> (object.get() instanceof List) + " " + (list.get() instanceof List));
  }

  @Test
  void castsAndConversionsAreToldApart() throws Exception {
    Function<Object, String> any = Objects::toString;
    Function<Integer, String> number = Objects::toString;
    Function<Integer, Integer> unboxing = Integer::intValue;
    Function<Integer, Integer> boxing = Integer::valueOf;
    Function<Character, Long> widening = Long::valueOf;
    Function<Long, Integer> narrowing = Long::intValue;
    List<Function<?, ?>> all = List.of(any, number, unboxing, boxing, widening, narrowing);
    agrees(() -> all.stream().map(LambdaTest::onEachType).toList().toString());
  }

  @SuppressWarnings("unchecked") // The lambda's own casts are under test.
  private static String onEachType(Function<?, ?> function) {
    String results = "";
    for (Object argument : new Object[] {7, 'c', 1L << 33, "text"}) {
      try {
        results += ((Function<Object, ?>) function).apply(argument);
      } catch (ClassCastException e) {
        results += "!";
      }
    }
    return results;
  }

  interface Text extends Supplier<CharSequence> {
    @Override
    String get();
  }

  @Test
  void bridgesAndMarkersAreKept() throws Exception {
    Supplier<CharSequence> bridged = (Text) String::new;
    Supplier<String> marked = (Supplier<String> & RandomAccess & Serializable) String::new;
    agrees(() -> bridged.get() + marked.get() + (marked instanceof RandomAccess));
  }

  @Test
  @SuppressWarnings("unchecked") // As above.
  void likeExpressionsRunOnlyWhereTheyAgree() throws Exception {
    BiPredicate<String, Object> left = Objects::equals;
    BiPredicate<Object, String> right = Objects::equals;
    agrees(() -> left.test("a", "a") + " " + right.test("a", "b"));
    BiPredicate<Object, Object> loose = (BiPredicate<Object, Object>) (Object) right;
    assertThat(Explored.of(returning(() -> loose.test(1, "a"))).hasLimit(Limit.Cause.UNSUPPORTED))
        .isTrue();
  }

  @Test
  void aLambdaWithNoExpressionIsUnsupported() throws Throwable {
    MethodType type = MethodType.methodType(long.class);
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle target = lookup.findStatic(LambdaTest.class, "seven", type);
    MethodType factory = MethodType.methodType(LongSupplier.class);
    LongSupplier spun =
        (LongSupplier)
            LambdaMetafactory.metafactory(lookup, "getAsLong", factory, type, target, type)
                .getTarget()
                .invokeExact();
    assertThat(Explored.of(returning(spun::getAsLong)).hasLimit(Limit.Cause.UNSUPPORTED)).isTrue();
  }

  static long seven() {
    return 7;
  }

  @SuppressWarnings("UnnecessaryLambda") // The expression is under test.
  private static IntSupplier constant() {
    return () -> 1;
  }

  private static IntSupplier capturing(int value) {
    return () -> value;
  }

  @Test
  @SuppressWarnings({"ReferenceEquality", "IdentityBinaryExpression"}) // Identity is under test.
  void onlyAnExpressionThatCapturesNothingIsOneObject() throws Exception {
    agrees(() -> (constant() == constant()) + " " + (capturing(1) == capturing(1)));
  }

  @Test
  @SuppressWarnings("ReferenceEquality") // Identity is under test.
  void anExpressionIsTheSameForTheConstructorAndTheActors() throws Exception {
    IntSupplier plain = constant();
    IntSupplier captures = capturing(1);
    agrees(() -> (constant() == plain) + " " + (capturing(2).getClass() == captures.getClass()));
  }

  @Test
  @SuppressWarnings("ReferenceEquality") // Identity is under test.
  void theIdentityOfLikeExpressionsIsALimit() {
    Supplier<LongSupplier> first = () -> System::nanoTime;
    Supplier<LongSupplier> second = () -> System::nanoTime;
    LongSupplier real = first.get();
    Exploration exploration =
        Explored.of(returning(() -> (first.get() == real) + " " + (second.get() == real)));
    assertThat(exploration.hasLimit(Limit.Cause.HIDDEN_CHOICE)).isTrue();
  }

  private static void agrees(Callable<String> program) throws Exception {
    assertThat(outcomes(returning(program))).containsExactly(program.call());
  }
}
