package dev.jumpq.audit;

import dev.jumpq.explorer.model.Violation;
import java.util.List;
import java.util.Optional;

/** A probe as it is, and with some accesses weakened. */
public record Attempt(ProbeResult unweakened, ProbeResult weakened) {
  public static Attempt of(Build build, ProbeResult probe, List<Weakening> weakenings) {
    return new Attempt(probe, build.explore(probe, Weakening.modes(weakenings)));
  }

  /** One that the weakenings have brought in. */
  public Optional<Violation> violation() {
    return weakened.violationBeyond(unweakened);
  }

  /** Many weakenings at once can make a search too large that each alone would not. */
  boolean isConclusive() {
    return weakened.isUsable() && (weakened.ranToItsEnd() || !unweakened.ranToItsEnd());
  }
}
