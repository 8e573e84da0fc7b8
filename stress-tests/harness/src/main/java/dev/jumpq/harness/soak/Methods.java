package dev.jumpq.harness.soak;

import dev.jumpq.harness.subject.CallbackMethod;
import dev.jumpq.harness.subject.CallbackMethod.Form;
import dev.jumpq.harness.subject.Subject;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A subject with its callback methods, each null if it is absent or only throws. */
record Methods(Subject subject, @Nullable CallbackMethod fill, @Nullable CallbackMethod drain) {
  static Methods of(Subject subject) {
    return new Methods(
        subject,
        working(
            CallbackMethod.fillOf(subject, Form.LIMIT),
            m -> m.fill(subject.create(2, 4), Object::new, 1)),
        working(
            CallbackMethod.drainOf(subject, Form.LIMIT),
            m -> m.drain(subject.create(2, 4), e -> {}, 1)));
  }

  private static @Nullable CallbackMethod working(
      Optional<CallbackMethod> method, Consumer<CallbackMethod> use) {
    try {
      method.ifPresent(use);
      return method.orElse(null);
    } catch (UnsupportedOperationException optional) {
      return null;
    }
  }
}
