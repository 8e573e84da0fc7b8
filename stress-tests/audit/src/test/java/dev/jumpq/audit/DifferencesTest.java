package dev.jumpq.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jumpq.audit.code.Difference;
import dev.jumpq.audit.code.Differences;
import dev.jumpq.audit.code.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The list of changes has all the real ones, and no other. */
class DifferencesTest {
  private static final String LINKED =
      """
      static class Node {
        volatile Node link;
        void setLink(Node node) {
          link = node;
        }
      }
      final AtomicReferenceArray<Object> slots = new AtomicReferenceArray<>(2);
      final AtomicLong index = new AtomicLong();
      final Node head = new Node();
      void setLink(Object next) {
        slots.setRelease(1, next);
      }
      Object takeLink() {
        Object next = slots.get(1);
        slots.setRelease(1, null);
        return next;
      }
      void a() {
        setLink(this);
        index.setRelease(1);
      }
      void b() {
        long seen = index.get();
        takeLink();
      }
      void c() {
        head.setLink(head);
        takeLink();
      }
      """;

  private static final String WIRED =
      """
      static class Low { static int limit = 1; static int cap(int n) { return n & 1; } }
      static class High { static int limit = 9; static int cap(int n) { return n & 7; } }
      final AtomicLong index = new AtomicLong();
      int left, right, sum;
      void a() {
        int first = left, second = right;
        index.setRelease(first);
        while (sum < first) {
          if (sum == 1) {
            if (second == 2) sum += Low.limit;
            sum += Low.cap(second);
          }
          sum--;
          try { sum /= second; } catch (ArithmeticException zero) { sum = High.cap(High.limit); }
        }
      }
      """;

  @TempDir Path folder;

  private List<String> changes(String edited) {
    return changes(LINKED, edited);
  }

  private List<String> changes(String base, String edited) {
    return Differences.between(
            CompiledBox.of(base, folder).scope(), CompiledBox.of(edited, folder).scope())
        .list()
        .stream()
        .map(DifferencesTest::describe)
        .toList();
  }

  private static String describe(Difference difference) {
    Place place = Objects.requireNonNullElse(difference.where(), difference.was());
    return difference.kind().id() + " " + place.routine().name();
  }

  @Test
  void renamedMethodThatBecomesAHelperShowsOnlyItsWeakenedLoad() {
    assertThat(changes(LINKED.replace("takeLink", "grab").replace("slots.get(", "slots.getPlain(")))
        .containsExactly("weakened grab");
  }

  @Test
  void renameLeavesANamesakeInAnotherClassAlone() {
    String edited =
        LINKED.replace("void setLink(Object", "void put(Object").replace("  setLink(", "  put(");
    assertThat(changes(edited)).isEmpty();
    assertThat(changes(edited.replace("setRelease(1, next)", "setPlain(1, next)")))
        .containsExactly("weakened a");
  }

  @Test
  void noSetOfRenamesHidesAWeakeningOrAddsAChange() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 4; round++) {
      String edited = LINKED.replace("index.get()", "index.getAcquire()");
      for (String name : List.of("Node", "link", "setLink", "takeLink", "slots", "index", "head")) {
        edited = random.nextBoolean() ? edited.replaceAll("\\b" + name + "\\b", name + 2) : edited;
      }
      assertThat(changes(edited)).as(edited).containsExactly("weakened b");
    }
  }

  @Test
  void renamedSuperclassThatLostItsPaddingIsNoChange() {
    String padded =
        """
        static class Pad { long p1, p2, p3; }
        static class Cell extends Pad { volatile int x; }
        final Cell cell = new Cell();
        void a() { new Cell().x = cell.x; }
        """;
    String bare = padded.replace("long p1, p2, p3;", "").replace("Pad", "Gap");
    assertThat(
            Differences.between(
                    CompiledBox.of(padded, folder).scope(),
                    CompiledBox.of(bare.replace("Cell", "Slot"), folder).scope())
                .list())
        .isEmpty();
  }

  @Test
  void weakenedModeHidesNoEditOnItsLine() {
    assertThat(changes(LINKED.replace("index.setRelease(1)", "index.setOpaque(2)")))
        .containsExactlyInAnyOrder("weakened a", "edited a");
  }

  @Test
  void movedStatementIsOneChange() {
    String edited =
        LINKED.replace("long seen = index.get();\n", "").replace("void b() {", "void b() {\n");
    assertThat(changes(edited)).containsExactly("removed b");
    assertThat(
            changes(
                LINKED.replace(
                    "setLink(this);\n  index.setRelease(1);",
                    "index.setRelease(1);\n  setLink(this);")))
        .containsExactly("reordered a");
  }

  @Test
  void removedOverrideIsListed() {
    assertThat(changes(LINKED.replaceFirst("(?s)void c\\(.*", ""))).contains("removed c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum < first             | sum < second
          Release(first)          | Release(second)
          (second == 2) sum += Low.limit;\\n      sum += Low.cap(second); | (second == 2) { sum += Low.limit;\\n      sum += Low.cap(second); }
          Low.limit               | High.limit
          Low.cap                 | High.cap
          sum--;\\n    try {     | try { sum--;\\n
          """)
  void changedModeHidesNoOtherVariableJumpClassOrHandler(String old, String current) {
    String edited = WIRED.replace(old.translateEscapes(), current.translateEscapes());
    assertThat(changes(WIRED, edited.replace("setRelease", "set")))
        .containsExactlyInAnyOrder("strengthened a", "edited a");
  }

  @Test
  void shiftedVariablesAndJumpsAreNoEdits() {
    String shifted = WIRED.replace("int first", "long unused; int first");
    assertThat(changes(WIRED, shifted)).isEmpty();
    assertThat(changes(WIRED, shifted.replace("setRelease", "set")))
        .containsExactly("strengthened a");
  }
}
