package dev.jumpq.explorer.litmus;

import java.util.List;
import java.util.Locale;

/** A shared variable of a litmus program, or a field of its nodes. All start at 0 or null. */
enum Variable {
  X("int", Owner.PROGRAM),
  Y("int", Owner.PROGRAM),
  Z("int", Owner.PROGRAM),
  // The elements of one array.
  FIRST("int", Owner.PROGRAM),
  SECOND("int", Owner.PROGRAM),
  /** Also where a leaking constructor puts its node. */
  P("Node", Owner.PROGRAM),
  Q("Node", Owner.PROGRAM),
  SLEEPER("Thread", Owner.PROGRAM),
  /** Holds only threads that the program has started. */
  STARTED("Thread", Owner.PROGRAM),
  VALUE("int", Owner.NODE),
  NEXT("Node", Owner.NODE),
  FIXED("int", Owner.FROZEN),
  LINK("Node", Owner.FROZEN),
  EXTRA("int", Owner.CHILD);

  /** The class that declares a variable. Each class of nodes extends the one before it. */
  enum Owner {
    PROGRAM,
    NODE,
    /** Its fields are final. */
    FROZEN,
    /** Its field is final. */
    CHILD
  }

  final String type;
  final Owner owner;
  final String field = name().toLowerCase(Locale.ROOT);

  Variable(String type, Owner owner) {
    this.type = type;
    this.owner = owner;
  }

  /** Its index in the program's array, or -1 if it is a field. */
  int element() {
    return List.of(FIRST, SECOND).indexOf(this);
  }

  boolean isInt() {
    return type.equals("int");
  }
}
