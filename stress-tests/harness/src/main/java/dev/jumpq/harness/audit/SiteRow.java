package dev.jumpq.harness.audit;

import dev.jumpq.harness.audit.code.Access;
import dev.jumpq.harness.audit.code.Inventory;
import dev.jumpq.harness.audit.code.Place;
import dev.jumpq.reports.model.Site;
import dev.jumpq.reports.model.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A report's {@link Site} while it is being filled in. */
final class SiteRow {
  Site.@Nullable Answer answer;
  String weakestPassing = "";
  String guardedBy = "";
  String bounds = "";
  List<String> scenarios = List.of();
  List<String> readBy = List.of();
  @Nullable Trace counterexample;
  final List<String> notes = new ArrayList<>();

  private final String id;
  private final Place place;
  private final @Nullable Access access;

  SiteRow(Inventory inventory, Access access) {
    this.id = inventory.nameOf(access);
    this.place = access.place();
    this.access = access;
  }

  /** A line that was edited. */
  SiteRow(Place place) {
    this.id = place.routine() + ": code";
    this.place = place;
    this.access = null;
  }

  /** With the acquires that read from it, and the scenarios that reach it. */
  static SiteRow of(Build build, Survey survey, Access access) {
    SiteRow row = new SiteRow(build.inventory, access);
    row.readBy = survey.readersOf(access).stream().map(build.inventory::nameOf).toList();
    row.scenarios = Survey.names(survey.judgesOf(access));
    return row;
  }

  Site build() {
    return new Site(
        id,
        place.routine().className(),
        place.routine().name(),
        place.routine().sourceFile(),
        place.line(),
        access == null ? "" : access.target(),
        access == null ? "code" : access.kind().toString(),
        access == null ? "" : access.nameOf(access.mode()),
        access == null ? "" : access.via(),
        answer,
        weakestPassing,
        guardedBy,
        scenarios,
        bounds,
        notes,
        counterexample,
        readBy);
  }
}
