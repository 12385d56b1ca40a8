import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Starts the lusv-jkind that is beside this jar, or else the one on the PATH. */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws Exception {
    Path jar = Paths.get(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path beside = jar.toRealPath().resolveSibling("lusv-jkind");
    List<String> command = new ArrayList<>(Arrays.asList(arguments));
    command.add(0, Files.isExecutable(beside) ? beside.toString() : "lusv-jkind");
    try {
      Process process = new ProcessBuilder(command).inheritIO().start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      System.exit(process.waitFor());
    } catch (IOException failure) {
      System.err.println("lusv-jkind is neither beside " + jar + " nor on the PATH");
      System.exit(255);
    }
  }
}
