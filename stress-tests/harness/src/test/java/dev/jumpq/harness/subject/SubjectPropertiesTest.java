package dev.jumpq.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Properties;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Positive;
import net.jqwik.api.constraints.WithNull;
import org.junit.jupiter.api.Test;

class SubjectPropertiesTest {
  private static SubjectSpec inAFork(SubjectSpec spec) {
    Properties properties = new Properties();
    for (String flag : SubjectProperties.flags(spec)) {
      String[] parts = flag.substring("-D".length()).split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    return SubjectProperties.read(properties);
  }

  @Property(seed = "1", tries = 50)
  void forkGetsTheSameSubject(
      @ForAll @Positive @WithNull Integer capacity,
      @ForAll boolean singleProducer,
      @ForAll boolean relaxed,
      @ForAll boolean manyConsumers) {
    SubjectSpec spec =
        SubjectSpec.of("Ring", OwnQueue.classpath(), "a.Ring(8)")
            .declared(capacity, singleProducer ? 1 : null, manyConsumers ? 2 : null, relaxed);
    assertThat(inAFork(spec)).isEqualTo(spec);
  }

  @Test
  void shapeGoesByItsNameAndNoneIsAssumed() {
    assertThat(OwnQueue.shapes()).allMatch(shape -> inAFork(shape).equals(shape));
    assertThatThrownBy(() -> SubjectProperties.read(new Properties()))
        .hasMessageContaining("-Djumpq.subject");
  }
}
