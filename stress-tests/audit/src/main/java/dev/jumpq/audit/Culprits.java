package dev.jumpq.audit;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Narrows a failing set down by halves. */
final class Culprits {
  private Culprits() {}

  /** A subset that still fails and has no member to spare. The whole must fail, and none not. */
  static <T> List<T> among(List<T> suspects, Predicate<List<T>> fails) {
    return narrow(List.of(), suspects, fails);
  }

  private static <T> List<T> narrow(List<T> kept, List<T> suspects, Predicate<List<T>> fails) {
    if (suspects.size() <= 1) {
      return suspects;
    }
    List<T> left = suspects.subList(0, suspects.size() / 2);
    List<T> right = suspects.subList(suspects.size() / 2, suspects.size());
    if (fails.test(join(kept, left))) {
      return narrow(kept, left, fails);
    }
    List<T> fromRight = narrow(join(kept, left), right, fails);
    List<T> withRight = join(kept, fromRight);
    return fails.test(withRight) ? fromRight : join(narrow(withRight, left, fails), fromRight);
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
