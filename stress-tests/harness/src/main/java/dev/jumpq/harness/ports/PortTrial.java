package dev.jumpq.harness.ports;

import dev.jumpq.harness.run.SingleTrial;
import java.time.Duration;

/** A trial on a port. */
interface PortTrial extends SingleTrial {
  /** {@link PortDriver} finds a hang by itself, and a compiler gives no sign of life. */
  @Override
  default Duration patience() {
    return Duration.ofMinutes(10);
  }
}
