package dev.jumpq.harness.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ControlPatchesTest {
  @ParameterizedTest
  @MethodSource("dev.jumpq.harness.testing.Controls#names")
  void stillAppliesToTheQueue(String patch) {
    assertThat(Controls.classes(patch).resolve("dev/jumpq/MpscQueue.class")).exists();
  }
}
