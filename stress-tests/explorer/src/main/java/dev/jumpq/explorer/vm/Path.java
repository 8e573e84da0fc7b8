package dev.jumpq.explorer.vm;

import dev.jumpq.explorer.model.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction and the calls that led to it. */
record Path(@Nullable Path caller, Code code, int pc) {

  /** Innermost first, without the explorer's own glue. */
  List<Frame> frames() {
    List<Frame> frames = new ArrayList<>();
    for (Path path = this; path != null; path = path.caller) {
      if (!path.code.hidden) {
        frames.add(path.code.frame(path.pc));
      }
    }
    return frames.isEmpty() ? List.of(code.frame(pc)) : frames;
  }
}
