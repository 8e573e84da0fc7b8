package dev.jumpq;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelHandler.Sharable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** A Netty event loop on our queue, wired as docs/netty.md shows. */
class NettyTest {
  private static final Executor THREADS =
      new ThreadPerTaskExecutor(new DefaultThreadFactory("loop", true));

  @Sharable
  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The client notices a failed write.
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      context.writeAndFlush(bytes);
    }
  }

  /** Submits numbered tasks until the loop rejects one. */
  private static final class Submitter {
    /** Only the loop's thread writes this. */
    final List<Integer> ran = new ArrayList<>();

    final Call<Integer> accepted;
    final Semaphore underWay = new Semaphore(0);

    /** Keeps the backlog finite, since Netty shuts down only once it has caught up. */
    private final Semaphore window = new Semaphore(3000);

    Submitter(EventLoop loop) {
      accepted = Call.start(() -> submit(loop));
    }

    private int submit(EventLoop loop) throws InterruptedException {
      for (int number = 1; ; number++) {
        int task = number;
        window.acquire();
        try {
          loop.execute(
              () -> {
                ran.add(task);
                window.release();
                underWay.release();
              });
        } catch (RejectedExecutionException shutDown) {
          return number - 1;
        }
      }
    }
  }

  @RepeatedTest(3)
  void servesEchoBesideTasksAndRunsEachAcceptedTaskOnce() throws Exception {
    EventLoop loop = new JumpqEventLoop(null, THREADS, NioIoHandler.newFactory());
    List<Submitter> submitters = Stream.generate(() -> new Submitter(loop)).limit(3).toList();
    try {
      assertEchoes(
          new ServerBootstrap()
              .group(loop)
              .channel(NioServerSocketChannel.class)
              .childHandler(new Echo())
              .bind(InetAddress.getLoopbackAddress(), 0)
              .sync()
              .channel()
              .localAddress());
      for (Submitter submitter : submitters) {
        submitter.underWay.acquire(5000);
      }
    } finally {
      loop.shutdownGracefully(0, 1, SECONDS).await();
    }
    for (Submitter submitter : submitters) {
      assertThat(submitter.ran).isEqualTo(Queues.range(1, submitter.accepted.result()));
    }
  }

  private static void assertEchoes(SocketAddress server) throws IOException {
    Random random = new Random(1);
    try (Socket client = new Socket()) {
      client.setSoTimeout(60_000);
      client.connect(server);
      for (int round = 0; round < 10; round++) {
        byte[] sent = new byte[1 + random.nextInt(2000)];
        random.nextBytes(sent);
        client.getOutputStream().write(sent);
        assertThat(client.getInputStream().readNBytes(sent.length)).isEqualTo(sent);
      }
    }
  }

  /** Without close, this task is accepted and never runs. */
  @Test
  void rejectsATaskThatPassedNettysCheckJustBeforeTheEnd() throws InterruptedException {
    Thread submitter = Thread.currentThread();
    var loop =
        new JumpqEventLoop(null, THREADS, NioIoHandler.newFactory()) {
          boolean stall;

          @Override
          public boolean isShutdown() {
            boolean answer = super.isShutdown();
            if (Thread.currentThread().equals(submitter) && stall) {
              stall = false;
              shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly();
            }
            return answer;
          }
        };
    loop.submit(() -> {}).sync();
    loop.stall = true;
    assertThatThrownBy(() -> loop.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void theManualShowsTheClassThatIsTested() throws IOException {
    String source = Files.readString(Path.of("test/java/dev/jumpq/JumpqEventLoop.java"));
    assertThat(Path.of("../docs/netty.md"))
        .content()
        .containsIgnoringWhitespaces(source.substring(source.indexOf("import")));
  }
}
