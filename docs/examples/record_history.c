/* Records a history of a small bounded MPSC queue, for `jumpq history`.
 *
 *   gcc -std=c11 -O2 -pthread docs/examples/record_history.c -o record_history
 *   ./record_history > history.jsonl
 *   stress-tests/jumpq history --capacity 8 history.jsonl
 *
 * With -DBROKEN, poll reports an empty queue when the next slot is claimed but not yet filled,
 * although later offers may have returned. To record your own queue, replace the first section. */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

/* ---- The queue. Elements are not 0, which marks a free slot. ---- */

enum { CAPACITY = 8 };

static _Atomic uint64_t slots[CAPACITY], head, tail;

static bool queue_offer(uint64_t value) {
  uint64_t position = atomic_load(&tail);
  do {
    if (position >= atomic_load(&head) + CAPACITY) return false;
  } while (!atomic_compare_exchange_weak(&tail, &position, position + 1));
  /* A pause at the worst moment lets a short run meet what otherwise takes hours. */
  if (value % 64 == 0) nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
  atomic_store_explicit(&slots[position % CAPACITY], value, memory_order_release);
  return true;
}

static uint64_t queue_poll(void) {
  uint64_t position = atomic_load(&head), value;
  _Atomic uint64_t *slot = &slots[position % CAPACITY];
  while (!(value = atomic_load_explicit(slot, memory_order_acquire))) {
#ifdef BROKEN
    return 0;
#endif
    if (position == atomic_load(&tail)) return 0;
    sched_yield();
  }
  atomic_store_explicit(slot, 0, memory_order_relaxed);
  atomic_store(&head, position + 1);
  return value;
}

static uint64_t queue_size(void) {
  for (;;) {
    uint64_t polled = atomic_load(&head), offered = atomic_load(&tail);
    if (polled == atomic_load(&head)) return offered - polled;
  }
}

/* ---- The recorder. Each thread fills a log of its own, so recording adds no locks. ---- */

enum { PRODUCERS = 3, CALLS = 5000 };

struct call {
  enum { OFFER, POLL, SIZE } op;
  uint64_t value, result;
  int64_t start, end;
};

static struct call logs[PRODUCERS + 1][CALLS];
static atomic_int arrived;

/* The first fence matters before an end time: without it a release store can still be on its way
 * when the clock is read, and look late to another thread. The second keeps the call's first load
 * behind a start time. */
static int64_t now(void) {
  struct timespec time;
  atomic_thread_fence(memory_order_seq_cst);
  clock_gettime(CLOCK_MONOTONIC, &time);
  atomic_thread_fence(memory_order_seq_cst);
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void *record(void *argument) {
  uintptr_t thread = (uintptr_t)argument;
  atomic_fetch_add(&arrived, 1);
  while (atomic_load(&arrived) <= PRODUCERS) sched_yield();
  for (int index = 0; index < CALLS; index++) {
    struct call *call = &logs[thread][index];
    call->op = index % 7 == 6 ? SIZE : thread == PRODUCERS ? POLL : OFFER;
    call->value = thread * CALLS + index + 1;
    call->start = now();
    call->result = call->op == OFFER  ? queue_offer(call->value)
                   : call->op == POLL ? queue_poll()
                                      : queue_size();
    call->end = now();
    /* Full or empty: let the other side run, also on a single CPU. */
    if (call->op != SIZE && !call->result) nanosleep(&(struct timespec){.tv_nsec = 1000}, NULL);
  }
  return NULL;
}

static void print(int thread, const struct call *call) {
  if (thread == PRODUCERS) printf("{\"thread\": \"consumer\", ");
  else printf("{\"thread\": \"p%d\", ", thread + 1);
  if (call->op == OFFER)
    printf("\"op\": \"offer\", \"value\": %" PRIu64 ", \"result\": %s", call->value,
           call->result ? "true" : "false");
  else if (call->op == POLL && !call->result) printf("\"op\": \"poll\", \"result\": null");
  else printf("\"op\": \"%s\", \"result\": %" PRIu64, call->op == POLL ? "poll" : "size", call->result);
  printf(", \"start\": %" PRId64 ", \"end\": %" PRId64 "}\n", call->start, call->end);
}

int main(void) {
  pthread_t threads[PRODUCERS + 1];
  for (uintptr_t thread = 0; thread <= PRODUCERS; thread++) {
    if (pthread_create(&threads[thread], NULL, record, (void *)thread) != 0) {
      fputs("cannot start a thread\n", stderr);
      return 1;
    }
  }
  for (int thread = 0; thread <= PRODUCERS; thread++) pthread_join(threads[thread], NULL);
  for (int thread = 0; thread <= PRODUCERS; thread++)
    for (int index = 0; index < CALLS; index++) print(thread, &logs[thread][index]);
  return fflush(stdout) != 0;
}
