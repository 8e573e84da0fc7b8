package dev.jumpq;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.testers.CollectionRemoveAllTester;
import com.google.common.collect.testing.testers.CollectionRemoveTester;
import com.google.common.collect.testing.testers.CollectionRetainAllTester;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import junit.framework.Test;
import junit.framework.TestSuite;

/** Guava's queue suite, on chunks so small that its samples span several. */
public final class GuavaContractTest {
  /** Guava has one feature for both poll and remove(Object), and the plain queue has only poll. */
  private static final List<Method> REMOVAL_BY_VALUE =
      Stream.of(
              CollectionRemoveTester.class,
              CollectionRemoveAllTester.class,
              CollectionRetainAllTester.class)
          .flatMap(tester -> Stream.of(tester.getDeclaredMethods()))
          .toList();

  private GuavaContractTest() {}

  public static Test suite() {
    TestSuite suite = new TestSuite("Guava");
    Variant.all().forEach(variant -> suite.addTest(suiteFor(variant)));
    return suite;
  }

  private static Test suiteFor(Variant variant) {
    return QueueTestSuiteBuilder.using(
            new TestStringQueueGenerator() {
              @Override
              protected Queue<String> create(String[] elements) {
                Queue<String> queue = variant.create(2, 16);
                Collections.addAll(queue, elements);
                return queue;
              }
            })
        .named(variant.toString())
        .withFeatures(
            CollectionFeature.SUPPORTS_ADD,
            CollectionFeature.SUPPORTS_REMOVE,
            CollectionFeature.KNOWN_ORDER,
            CollectionFeature.ALLOWS_NULL_QUERIES,
            CollectionSize.ANY)
        .withFeatures(
            variant.blocking() ? List.of(CollectionFeature.SUPPORTS_ITERATOR_REMOVE) : List.of())
        .suppressing(variant.blocking() ? List.of() : REMOVAL_BY_VALUE)
        .createTestSuite();
  }
}
