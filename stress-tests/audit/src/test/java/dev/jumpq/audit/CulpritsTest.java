package dev.jumpq.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class CulpritsTest {
  @Property(seed = "1", tries = 200)
  void findsExactlyTheSetThatFails(
      @ForAll @Size(min = 1, max = 4) Set<@IntRange(max = 19) Integer> guilty) {
    List<Integer> suspects = IntStream.range(0, 20).boxed().toList();
    assertThat(Culprits.among(suspects, some -> some.containsAll(guilty)))
        .containsExactlyInAnyOrderElementsOf(guilty);
  }
}
