package org.placewright.app.condor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CondorPool;
import org.placewright.app.support.Draw;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;

/** Random ClassAd expressions, with operands of every type, have the value that HTCondor gives them. */
class RealExpressionsTest {
    private static final int COUNT = Boolean.getBoolean("placewright.long") ? 20_000 : 2_000;
    private static final int AT_ONCE = 500;

    @TempDir
    Path folder;

    @Test
    void everyOperatorAndFunctionGivesWhatHtcondorGives() throws IOException, InterruptedException {
        Draw draw = new Draw(Long.getLong("placewright.seed", 18));
        List<String> differences = new ArrayList<>();
        try (CondorPool pool = new CondorPool(folder)) {
            pool.runWith("echo 'MyType = \"Machine\"' >/tmp/ad", "sh");
            for (int done = 0; done < COUNT; done += AT_ONCE) {
                List<String> texts = Stream.generate(() -> "(" + expression(draw, draw.upTo(2)) + ")")
                        .limit(AT_ONCE)
                        .toList();
                List<String> real = pool.run(
                                Stream.concat(Stream.of("condor_status", "-ads", "/tmp/ad", "-af:nV"), texts.stream())
                                        .toArray(String[]::new))
                        .lines()
                        .toList();
                assertThat(real).hasSameSizeAs(texts);
                for (int at = 0; at < texts.size(); at++) {
                    // What is printed must read back as it was, since jobs and slots are stored so.
                    AdValue ours = Expression.parse(
                                    Expression.parse(texts.get(at)).toString())
                            .constant();
                    if (!isSame(ours, Expression.parse(real.get(at)).constant())) {
                        differences.add(texts.get(at) + " is" + real.get(at) + ", not " + ours);
                    }
                }
            }
        }
        differences.sort(Comparator.comparingInt(String::length));
        assertThat(differences).isEmpty();
    }

    private static boolean isSame(AdValue ours, AdValue real) {
        return ours.equals(real)
                || (ours instanceof AdValue.Real one
                        && real instanceof AdValue.Real other
                        && Math.abs(one.value() - other.value()) <= 1e-9 * Math.abs(other.value()));
    }

    private static String expression(Draw draw, int depth) {
        if (depth == 0) {
            return draw.of(
                    "0",
                    "1",
                    "3",
                    "130",
                    "2.5",
                    "0.0",
                    "true",
                    "FALSE",
                    "undefined",
                    "error",
                    "Absent",
                    "\"a\"",
                    "\"A\"",
                    "\"a,b\"",
                    "\"\"",
                    "\"9.10\"",
                    "\"u@h\"");
        }
        Supplier<String> part = () -> expression(draw, draw.upTo(depth) - 1);
        Supplier<String> list =
                () -> draw.of("{}", "{1,3}", "{\"a\",\"B\"}", "{128}", "{2.5,1}", "{1,undefined}", "undefined");
        return switch (draw.upTo(12)) {
            case 1, 2, 3 ->
                part.get() + " "
                        + draw.of(
                                "&&", "||", "==", "!=", "=?=", "=!=", "is", "isnt", "<", "<=", ">", ">=", "+", "-", "*",
                                "/", "%", "&", "|")
                        + " " + part.get();
            case 4 -> draw.of("!", "-", "") + "(" + part.get() + ")";
            case 5 ->
                draw.oneIn(2)
                        ? part.get() + " ? " + part.get() + " : " + part.get()
                        : "(" + part.get() + " ?: " + part.get() + ")";
            case 6, 7 ->
                draw.of(
                                "isUndefined",
                                "isError",
                                "isString",
                                "isInteger",
                                "isReal",
                                "isBoolean",
                                "int",
                                "real",
                                "bool",
                                "string",
                                "floor",
                                "ceiling",
                                "round",
                                "size",
                                "toUpper",
                                "toLower",
                                "stringListSize")
                        + "(" + part.get() + ")";
            case 8, 9 ->
                draw.of(
                                "strcat",
                                "regexp",
                                "stringListMember",
                                "stringListIMember",
                                "stringListsIntersect",
                                "stringListSubsetMatch",
                                "substr",
                                "quantize",
                                "versionGE")
                        + "(" + part.get() + "," + part.get() + ")";
            case 10 ->
                draw.of("member", "identicalMember", "quantize", "join") + "(" + part.get() + "," + list.get() + ")";
            case 11 -> draw.of("sum", "min", "max", "size", "avg") + "(" + list.get() + ")";
            default ->
                draw.oneIn(2)
                        ? "ifThenElse(" + part.get() + "," + part.get() + "," + part.get() + ")"
                        : draw.of("split", "splitUserName") + "(" + part.get() + ")[" + draw.of(0, 1) + "]";
        };
    }
}
