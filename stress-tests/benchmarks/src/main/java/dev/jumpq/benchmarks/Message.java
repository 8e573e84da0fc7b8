package dev.jumpq.benchmarks;

/** What a producer allocates for each offer, and the consumer reads. */
record Message(long value) {
  /** A new array each time, as a decoder would return: storing into an old one costs more. */
  static Message[] batch(int length) {
    Message[] messages = new Message[length];
    for (int i = 0; i < length; i++) {
      messages[i] = new Message(i);
    }
    return messages;
  }
}
