package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Limit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Pipe;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Gives native addresses a meaning. All that lies behind them is treated as arrays of bytes that
 * every thread can reach, since an address is a number that the explorer cannot follow.
 *
 * <p>What the real JVM allocated keeps its address, and is only ever read. A block that an actor
 * allocates exists in the search alone, at an address that no real memory has.
 */
final class OffHeap {
  /** The host of an object that stands for a stretch of the real address space. */
  record Region(long start) {}

  static final int LARGEST_BLOCK = 1 << 30;

  /** An actor's address holds this, the id of its block, and an offset in the low half. */
  private static final long MODELLED = 0x7AL << 56;

  /** No memory is mapped below this address. */
  private static final long LOWEST_ADDRESS = 1 << 16;

  private final Heap heap;
  private final Limits limits;
  private final Map<Region, Instance> regions = new ConcurrentHashMap<>();

  /** The real fields whose values may be addresses, to name locations by. */
  private final NavigableMap<Long, String> pointers = new ConcurrentSkipListMap<>();

  OffHeap(Heap heap, Limits limits) {
    this.heap = heap;
    this.limits = limits;
  }

  /** Whether a number points into an actor's block, and so stands for whatever a real run got. */
  static boolean isModelled(long address) {
    return address >>> 56 == MODELLED >>> 56;
  }

  long allocate(ThreadState state, long bytes, boolean zeroed) {
    if (bytes > LARGEST_BLOCK) {
      throw new Unsupported("an actor's block of more than " + LARGEST_BLOCK + " bytes");
    }
    int serial = state.heap.nextBlock();
    Instance block =
        heap.name(
            state.thread, -1 - (2 * serial + (zeroed ? 0 : 1)), byte[].class, (int) bytes, null);
    block.uninitialised = !zeroed;
    return MODELLED | (long) block.id << Integer.SIZE;
  }

  RawMemory.Place locate(long address, int bytes) {
    Instance object;
    int offset;
    if (isModelled(address)) {
      object = heap.byId((int) (address >>> Integer.SIZE) & (MadeValues.FIRST_ID - 1));
      offset = (int) address;
    } else {
      Region region = new Region(address & -LARGEST_BLOCK);
      object = regions.computeIfAbsent(region, this::addRegion);
      offset = (int) (address - region.start);
    }
    if (!object.isOffHeap() || offset < 0 || offset > object.size - bytes) {
      throw new Unsupported("an off-heap access outside its block");
    }
    return new RawMemory.Place(object.ref(), offset);
  }

  private Instance addRegion(Region region) {
    if (Jvm.mappedBuffers() > 1) {
      limits.add(
          Limit.Cause.SET_UP,
          "several files are mapped, and no two addresses were taken to share their bytes");
    }
    return heap.region(region);
  }

  /**
   * A wild address must not crash the JVM. So the kernel copies the bytes, through a pipe, and
   * refuses those that are not mapped.
   */
  static long read(Region region, int offset, ValueType kind) {
    long address = region.start + offset;
    ByteBuffer copy = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    // An interrupt, which cancels the search, would close the pipe.
    boolean interrupted = Thread.interrupted();
    try {
      Pipe pipe = Pipe.open();
      try (Pipe.SinkChannel sink = pipe.sink();
          Pipe.SourceChannel source = pipe.source()) {
        if (sink.write(Jvm.bufferAt(address, kind.bytes)) != kind.bytes
            || source.read(copy) != kind.bytes) {
          throw new IOException("only a part was copied");
        }
      }
    } catch (IOException e) {
      throw new Unsupported(
          "an access at the address 0x%x, which cannot be read".formatted(address), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return Symbols.plain(kind.narrow(copy.getLong(0)));
  }

  void notePointer(long value, String field) {
    if (value >= LOWEST_ADDRESS) {
      pointers.putIfAbsent(value, field);
    }
  }

  /** A real byte, by its distance from the nearest field that points to it or before it. */
  String name(Region region, int offset) {
    long address = region.start + offset;
    Map.Entry<Long, String> base = pointers.floorEntry(address);
    return base == null || address - base.getKey() > LARGEST_BLOCK
        ? "memory[0x%x]".formatted(address)
        : "memory[%s + %d]".formatted(base.getValue(), address - base.getKey());
  }
}
