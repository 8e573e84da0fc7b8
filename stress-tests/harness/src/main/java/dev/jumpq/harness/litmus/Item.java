package dev.jumpq.harness.litmus;

/** An element. Its field is not final, so a reader sees 0 if the queue publishes it unsafely. */
public final class Item {
  int id;

  public Item(int id) {
    this.id = id;
  }

  public boolean isPublished() {
    return id != 0;
  }
}
