package dev.jumpq;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One shape of one class. A shape ignores the size that it does not take. */
record Variant(Form form, boolean blocking) {
  @SuppressWarnings("ImmutableEnumChecker") // The functions are stateless.
  enum Form {
    UNBOUNDED((chunk, capacity) -> Shape.unbounded(chunk)),
    BOUNDED(Shape::bounded),
    GROWABLE(Shape::growable),
    FIXED((chunk, capacity) -> Shape.fixed(capacity));

    private final BiFunction<Integer, Integer, Shape> shape;

    Form(BiFunction<Integer, Integer, Shape> shape) {
      this.shape = shape;
    }

    <E> MpscQueue<E> plain(int chunk, int capacity) {
      return switch (this) {
        case UNBOUNDED -> MpscQueue.unbounded(chunk);
        case BOUNDED -> MpscQueue.bounded(chunk, capacity);
        case GROWABLE -> MpscQueue.growable(chunk, capacity);
        case FIXED -> MpscQueue.fixed(capacity);
      };
    }

    <E> MpscBlockingQueue<E> blocking(int chunk, int capacity) {
      return switch (this) {
        case UNBOUNDED -> MpscBlockingQueue.unbounded(chunk);
        case BOUNDED -> MpscBlockingQueue.bounded(chunk, capacity);
        case GROWABLE -> MpscBlockingQueue.growable(chunk, capacity);
        case FIXED -> MpscBlockingQueue.fixed(capacity);
      };
    }
  }

  static final String ALL = "dev.jumpq.Variant#all";
  static final String BOUNDED_FORMS = "dev.jumpq.Variant#boundedForms";

  static List<Variant> all() {
    return Stream.of(Form.values())
        .flatMap(form -> Stream.of(new Variant(form, false), new Variant(form, true)))
        .toList();
  }

  static List<Form> boundedForms() {
    return List.of(Form.BOUNDED, Form.GROWABLE, Form.FIXED);
  }

  <E> MpscQueue<E> create(int chunk, int capacity) {
    return blocking ? form.blocking(chunk, capacity) : form.plain(chunk, capacity);
  }

  /** An empty queue through which {@code position} elements have passed. */
  <E> MpscQueue<E> createAt(long position, int chunk, int capacity) {
    Shape shape = form.shape.apply(chunk, capacity);
    return blocking ? new MpscBlockingQueue<>(shape, position) : new MpscQueue<>(shape, position);
  }

  int capacity(int asked) {
    return form == Form.UNBOUNDED ? Integer.MAX_VALUE : asked;
  }
}
