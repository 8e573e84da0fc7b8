package dev.jumpq.reports.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One ordered access or fence in a subject's bytecode. Text that does not apply is empty.
 *
 * @param id unique within its audit
 * @param sourceFile a key of {@link Audit#sources} where the source is at hand
 * @param line 0 if unknown
 * @param kind such as {@code load}, {@code store}, {@code cas} or {@code fence}
 * @param mode such as {@code release}
 * @param via the helper through which the access is made
 * @param answer null if the site was not weakened, as when only changes are judged
 * @param weakestPassing the weakest mode that still passed
 * @param guardedBy the check that fails when the site is weakened
 * @param scenarios what reached the site
 * @param bounds the limits of the search
 * @param readBy the ids of the acquires that read from this release
 */
@Value.Builder
public record AuditedSite(
    @Required String id,
    String className,
    String method,
    String sourceFile,
    int line,
    String field,
    String kind,
    String mode,
    String via,
    @Nullable Answer answer,
    String weakestPassing,
    String guardedBy,
    List<String> scenarios,
    String bounds,
    List<String> notes,
    @Nullable Trace counterexample,
    List<String> readBy) {

  /** Starts a site of which nothing is known yet but its place. */
  public static Builder builder(
      String id, String className, String method, String sourceFile, int line) {
    return new Builder()
        .id(id)
        .className(className)
        .method(method)
        .sourceFile(sourceFile)
        .line(line);
  }

  /** Collects what an audit finds out about a site. */
  public static final class Builder extends AuditedSiteBuilder {
    Builder() {
      field("").kind("").mode("").via("").weakestPassing("").guardedBy("").bounds("");
    }

    public Builder note(String note) {
      return addNotes(note);
    }
  }

  /** What happened when the site was weakened. */
  public enum Answer {
    NEEDED("needed"),
    NO_VIOLATION("no violation when weakened"),
    NOT_REACHED("not reached"),
    BLIND_SPOT("blind spot"),
    INCONCLUSIVE("inconclusive");

    private final String id;

    Answer(String id) {
      this.id = id;
    }

    @JsonValue
    public String id() {
      return id;
    }
  }
}
