package dev.jumpq.harness.lincheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jumpq.harness.subject.OwnQueue;
import dev.jumpq.harness.subject.Subject;
import org.jetbrains.kotlinx.lincheck.strategy.managed.modelchecking.ModelCheckingStrategy;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Names the cause when an upgrade of Lincheck moves a private field. The compiler sees the rest.
 */
class LincheckInternalsTest {
  @BeforeAll
  static void putLincheckOnTheBootClassPath() throws Exception {
    Agent.prepare(Engine.STRESS, Subject.load(OwnQueue.shape("fixed")));
  }

  @Test
  void privateFieldsAreWhereTheAdapterLooksForThem() throws ReflectiveOperationException {
    assertThat(
            LincheckInternals.field(ModelCheckingStrategy.class, "parkingTracker")
                .getType()
                .isAssignableFrom(ModelledParking.class))
        .isTrue();
    assertThat(LincheckInternals.field(ModelCheckingStrategy.class, "generationRandom").getType())
        .isEqualTo(kotlin.random.Random.class);
    assertThat(LincheckInternals.classesByName()).isNotNull();
  }

  @Test
  void missingFieldIsNamed() {
    assertThatThrownBy(() -> LincheckInternals.field(ModelCheckingStrategy.class, "moved"))
        .hasMessageContaining("ModelCheckingStrategy.moved");
  }
}
