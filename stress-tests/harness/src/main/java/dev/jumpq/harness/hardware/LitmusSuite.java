package dev.jumpq.harness.hardware;

import dev.jumpq.harness.litmus.LitmusTest;
import dev.jumpq.harness.run.Suite;
import dev.jumpq.harness.run.Trial;
import java.util.List;

/** The litmus tests on real hardware. */
public final class LitmusSuite extends Suite {
  public LitmusSuite() {
    super("litmus", 32);
  }

  @Override
  public List<? extends Trial> trials() {
    return LitmusTest.all().stream().map(HardwareTrial::new).toList();
  }

  /** jcstress pads its results, and C2 shuffles instructions as far as the memory modes let it. */
  @Override
  public List<String> jvmFlags() {
    return List.of(
        "-XX:-RestrictContended",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+StressLCM",
        "-XX:+StressGCM",
        "-XX:+StressIGVN",
        "-XX:+StressCCP");
  }
}
