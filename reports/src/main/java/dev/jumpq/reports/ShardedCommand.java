package dev.jumpq.reports;

import java.util.List;

/** What merging shards needs to know of the command lines that made them. */
public interface ShardedCommand {
  /** What in a shard's command chooses its checks. Shards of one run agree on it. */
  List<String> selection(List<String> command);

  /** The command that runs all shards at once. */
  List<String> whole(List<String> command);
}
