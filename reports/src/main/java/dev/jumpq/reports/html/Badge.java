package dev.jumpq.reports.html;

import dev.jumpq.reports.digest.Digest;
import dev.jumpq.reports.digest.Finding;
import dev.jumpq.reports.digest.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * A coloured label.
 *
 * @param tone the id of a {@link Standing}, which the style sheet maps to a colour and a symbol
 */
record Badge(String tone, String text) {
  static List<Badge> tally(List<Finding> findings) {
    List<Badge> badges = new ArrayList<>();
    Digest.tally(findings)
        .forEach(
            (standing, count) ->
                badges.add(new Badge(standing.id(), Words.number(count) + " " + standing.id())));
    return badges;
  }
}
