package dev.jumpq.explorer.vm;

/**
 * A reference packed in a {@code long}: a signature, the {@link Chains chain} by which it was
 * reached, and the object's id. Null is 0. The signature lets garbage be found without stack maps:
 * a number that happens to bear it can only keep an object alive.
 */
final class Ref {
  static final long NULL = 0;
  private static final int ID_BITS = 30;
  static final int IDS = 1 << ID_BITS;
  static final int CHAINS = 1 << (48 - ID_BITS);
  private static final long SIGNATURE = 0xA5C3L << 48;

  private Ref() {}

  static long of(int id, int chain) {
    return SIGNATURE | (long) chain << ID_BITS | id;
  }

  static boolean looksLikeOne(long value) {
    return value >>> 48 == SIGNATURE >>> 48;
  }

  static int id(long ref) {
    return (int) ref & (IDS - 1);
  }

  static int chain(long ref) {
    return (int) (ref >>> ID_BITS) & (CHAINS - 1);
  }
}
