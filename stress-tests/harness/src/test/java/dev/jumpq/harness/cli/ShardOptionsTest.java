package dev.jumpq.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShardOptionsTest {
  private final ShardOptions options = new ShardOptions();

  private static List<String> words(String command) {
    return List.of(command.split(" "));
  }

  @Test
  void shardsDifferOnlyInWhatIsLocalToAMachine() {
    List<String> first = options.selection(words("jumpq verify --shard 1/2 --out=a --suite soak"));

    assertThat(options.selection(words("bin/jumpq verify --suite=soak --seed 7 --shard=2/2")))
        .isEqualTo(first);
    assertThat(options.selection(words("jumpq verify --shard 2/2 --suite faults")))
        .isNotEqualTo(first);
  }

  @Test
  void wholeCommandHasNoShardAndNoFolder() {
    assertThat(options.whole(words("jumpq verify --shard 1/2 --out=a --seed 7")))
        .isEqualTo(words("jumpq verify --seed 7"));
  }
}
