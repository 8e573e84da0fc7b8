package dev.jumpq.harness.soak;

/** What producers offer. Its fields are not final, so only the queue makes them visible. */
@SuppressWarnings("FieldCanBeFinal")
final class Element {
  /** Shared by the elements of one round, so it is garbage only when all of them are. */
  Object tag;

  int producer;
  int sequence;

  Element(Object tag, int producer, int sequence) {
    this.tag = tag;
    this.producer = producer;
    this.sequence = sequence;
  }

  static String name(int producer, int sequence) {
    return "element " + sequence + " of producer " + producer;
  }

  @Override
  public String toString() {
    return name(producer, sequence);
  }
}
