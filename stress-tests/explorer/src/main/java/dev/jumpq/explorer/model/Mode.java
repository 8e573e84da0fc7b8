package dev.jumpq.explorer.model;

import java.util.Locale;

/** The strength of an access or a fence. */
public enum Mode {
  /** A plain access. For a fence: no fence at all. */
  PLAIN,
  OPAQUE,
  /** An acquiring read, or {@code acquireFence}. */
  ACQUIRE,
  /** A releasing write, or {@code releaseFence}. */
  RELEASE,
  /** A sequentially consistent access, or {@code fullFence}. */
  VOLATILE,
  /** {@code loadLoadFence}: modelled as an acquire fence, which is more than Java promises. */
  LOAD_LOAD,
  /** {@code storeStoreFence}: modelled as a release fence, which is more than Java promises. */
  STORE_STORE;

  public boolean acquires() {
    return this == ACQUIRE || this == VOLATILE || this == LOAD_LOAD;
  }

  public boolean releases() {
    return this == RELEASE || this == VOLATILE || this == STORE_STORE;
  }

  /** As Java's method names spell it. */
  public String label() {
    return this == LOAD_LOAD
        ? "loadLoad"
        : this == STORE_STORE ? "storeStore" : name().toLowerCase(Locale.ROOT);
  }
}
