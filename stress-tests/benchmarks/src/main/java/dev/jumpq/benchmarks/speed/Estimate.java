package dev.jumpq.benchmarks.speed;

import java.util.List;
import java.util.Locale;

/**
 * A measured value above zero.
 *
 * @param error half the width of its 95% confidence interval
 */
public record Estimate(double value, double error) {
  public Estimate {
    if (!(value > 0 && error >= 0)) {
      throw new IllegalArgumentException(value + " ± " + error + " is no measurement");
    }
  }

  /** The two are measured apart, so their relative errors add in quadrature. */
  Estimate over(Estimate divisor) {
    double ratio = value / divisor.value;
    return new Estimate(ratio, ratio * Math.hypot(relativeError(), divisor.relativeError()));
  }

  static double geometricMean(List<Estimate> estimates) {
    return Math.exp(
        estimates.stream().mapToDouble(each -> Math.log(each.value)).average().orElseThrow());
  }

  /** Such as {@code 1.93 ± 0.12}. */
  String spelled() {
    return spell(value) + " ± " + spell(error, value);
  }

  static String spell(double number) {
    return spell(number, number);
  }

  private static String spell(double number, double magnitude) {
    return String.format(Locale.ROOT, magnitude < 10 ? "%.2f" : "%.0f", number);
  }

  private double relativeError() {
    return error / value;
  }
}
