/** Multi-producer single-consumer queues that grow by linking chunks. */
module dev.jumpq {
  requires static org.jspecify;

  exports dev.jumpq;
}
