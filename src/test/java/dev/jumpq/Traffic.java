package dev.jumpq;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Producers send numbered messages, and a consumer checks that each arrives once and in order. */
record Traffic(int producers, int messagesEach) {
  record Message(int producer, int number) {}

  interface Sender {
    void send(Message message) throws InterruptedException;
  }

  /** Shuts the threads down afterwards. */
  void run(ExecutorService threads, Sender sender, Callable<Message> receiver) throws Exception {
    try {
      List<Future<?>> calls = new ArrayList<>();
      calls.add(threads.submit(() -> receiveAll(receiver)));
      for (int producer = 0; producer < producers; producer++) {
        int id = producer;
        calls.add(threads.submit(() -> sendAll(id, sender)));
      }
      for (Future<?> call : calls) {
        call.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private Void sendAll(int producer, Sender sender) throws InterruptedException {
    for (int number = 0; number < messagesEach; number++) {
      sender.send(new Message(producer, number));
    }
    return null;
  }

  private Void receiveAll(Callable<Message> receiver) throws Exception {
    int[] expected = new int[producers];
    for (int left = producers * messagesEach; left > 0; left--) {
      Message message = receiver.call();
      assertThat(message.number).isEqualTo(expected[message.producer]++);
    }
    return null;
  }
}
