package dev.jumpq.harness.process;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Messages between parent and child: a line of JSON each. */
final class Wire {
  static final byte END = '\n';

  /** A subject's text can be of any length. This is enough for the stacks of many threads. */
  private static final int LONGEST_TEXT = 100_000;

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(new SimpleModule().addSerializer(String.class, new Abridging()));

  private static final class Abridging extends JsonSerializer<String> {
    @Override
    public void serialize(String text, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeString(Abridged.text(text, LONGEST_TEXT));
    }
  }

  private Wire() {}

  static byte[] encode(Object message) {
    try {
      byte[] json = JSON.writeValueAsBytes(message);
      byte[] line = Arrays.copyOf(json, json.length + 1);
      line[json.length] = END;
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <M> M decode(String line, Class<M> type) throws IOException {
    return JSON.readValue(line, type);
  }

  static <M> M decodeMessage(String line, ChildTask<M> sender) throws IOException {
    return JSON.readValue(
        line, JSON.constructType(sender.getClass()).findTypeParameters(ChildTask.class)[0]);
  }
}
