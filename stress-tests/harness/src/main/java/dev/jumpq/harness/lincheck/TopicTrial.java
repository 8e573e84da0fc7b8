package dev.jumpq.harness.lincheck;

import dev.jumpq.harness.run.Property;
import dev.jumpq.harness.run.Session;
import dev.jumpq.harness.run.SingleTrial;
import dev.jumpq.harness.spec.Boundary;
import dev.jumpq.harness.spec.Scripts;
import dev.jumpq.harness.spec.Topic;
import dev.jumpq.harness.subject.Subject;
import dev.jumpq.harness.subject.Trait;
import dev.jumpq.reports.model.Check;
import dev.jumpq.reports.model.Search;
import java.time.Duration;
import java.util.List;

/** One topic under one engine: a check. */
record TopicTrial(Engine engine, Topic topic) implements SingleTrial {
  /** Stress finds less in a second than the model checker. */
  private static final double STRESS_WEIGHT = 0.2;

  @Override
  public Property property() {
    return new Property(engine.prefix + "." + topic.name(), topic.description());
  }

  @Override
  public List<Trait> needs() {
    return topic.needs();
  }

  @Override
  public double weight() {
    return (topic.fixed().size() + 1) * (engine == Engine.STRESS ? STRESS_WEIGHT : 1);
  }

  /** Lincheck's own time-out comes first. */
  @Override
  public Duration patience() {
    return engine.timeout.multipliedBy(3);
  }

  @Override
  public Check.Builder decide(Session session, Check.Builder check) throws Exception {
    Subject subject = session.subject();
    Scripts scripts = new Scripts(topic, subject);
    RunCounts counts = new RunCounts(engine, subject);
    ScriptSearch search = new ScriptSearch(engine, session, counts);
    FailedRun failure = search.through(scripts);
    counts.addTo(check.search(Search.SAMPLED));
    Boundary.unfilled(subject, Subject.LARGEST_REPEATED_FILL)
        .ifPresent(why -> check.note("Not tried on a full queue: " + why + "."));
    if (failure == null) {
      counts.blindSpot().ifPresentOrElse(check::inconclusive, check::pass);
    } else if (failure.canShrink()) {
      new FailureReport(search.shrink(failure), subject).addTo(check);
    } else {
      session.spoilJvm();
      new FailureReport(failure, subject).addTo(check);
    }
    return check;
  }
}
