package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Submission;
import org.placewright.model.workspace.Sample;

/** What a script asks for by way of a file, a condition or another option's name is read, and not warned of. */
class ScriptDefaultsTest {
    private final JobScripts scripts = new JobScripts(Sample.CUBE_16.load(), "ann");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queue x,y from items                                                        | 4 | 1
            queue 2 x in a b, c                                                         | 6 | 1
            queue x from (;a;# no item;b;)                                              | 2 | 1
            queue x matching *.dat                                                      | 3 | 1
            queue x matching files *.dat items                                          | 3 | 1
            X =;if defined X;request_cpus = 2;else;request_cpus = 3;endif;queue         | 1 | 3
            X = 0;if $(X);request_cpus = 2;elif ! no;request_cpus = 3;else;queue;endif;queue | 1 | 3
            if $(Y);if true;request_cpus = 2;else;request_cpus = 3;endif;endif;queue    | 1 | 1
            include : more;queue                                                        | 1 | 2
            """)
    void aSubmitFileGivesTheJobsThatHtcondorMakes(String lines, int jobs, int cores) throws IOException {
        Files.writeString(folder.resolve("items"), "a 1\n\n# c\nb 2\n");
        Files.writeString(folder.resolve("more"), "request_cpus = 2\n");
        Files.createDirectory(folder.resolve("d.dat"));
        for (String name : new String[] {"a.dat", "b.dat", ".hidden.dat"}) {
            Files.createFile(folder.resolve(name));
        }
        Submission read = submitFile(lines);

        assertThat(read.warnings()).isEmpty();
        assertThat(Math.max(1, read.indexes().size())).isEqualTo(jobs);
        assertThat(read.request().chunks().get(0).each().cores()).isEqualTo(cores);
        assertThat(Processes.output(
                        Map.of(
                                "CONDOR_CONFIG",
                                "ONLY_ENV",
                                "_CONDOR_CONDOR_HOST",
                                "127.0.0.1",
                                "_CONDOR_NO_DNS",
                                "True",
                                "_CONDOR_DEFAULT_DOMAIN_NAME",
                                "localhost"),
                        "sh",
                        "-c",
                        "cd \"$1\" && \"$0\" -dry-run - job.sub",
                        Prerequisites.program("condor_submit"),
                        folder.toString()))
                .contains(jobs + " job(s)", "RequestCpus=" + cores + "\n");
    }

    @Test
    void anAmountMayBeArithmeticAndAnIncludeCannotGoOnForEver() throws IOException {
        assertThat(submitFile("request_memory = (1 + 2) * 1024;queue")
                        .request()
                        .chunks()
                        .get(0)
                        .each()
                        .amount(MEMORY))
                .isEqualTo(3072);
        assertThat(submitFile("request_memory = 1/0;queue x from absent").warnings())
                .hasSize(2);
        assertThatThrownBy(() -> submitFile("include : job.sub;queue")).hasMessageContaining("more includes than");
    }

    /** As sbatch 24.11 takes them. */
    @ParameterizedTest
    @CsvSource({
        "-w ./hosts, '-w n[101-102,201]'",
        "-x ./hosts, '-x n[101-102,201]'",
        "-w n801 -F hosts, '-w n[101-102,201]'",
        "-F hosts -w n801, -w n801",
        "'-n2 --tres-per-task=cpu=2,gres/gpu:1', -n2 -c2 --gpus-per-task=1"
    })
    void anOptionAsksForWhatItsPlainFormDoes(String options, String plain) throws IOException {
        Files.writeString(folder.resolve("hosts"), "# a comment\nn101,n102\n\nn201*2 # another\n");

        assertThat(script(options)).isEqualTo(script(plain));
    }

    private Submission script(String options) throws IOException {
        return scripts.read(SourceFile.read(Files.writeString(folder.resolve("job.sh"), "#SBATCH " + options + "\n")));
    }

    private Submission submitFile(String lines) throws IOException {
        return scripts.read(SourceFile.read(Files.writeString(
                folder.resolve("job.sub"), "executable = /bin/true\n" + lines.replace(';', '\n') + "\n")));
    }
}
