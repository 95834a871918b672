package org.placewright.model.format.clusterfile;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonNodeNames;
import org.placewright.model.format.io.NodeCountCheck;
import org.placewright.model.format.io.SourceFile;

/** Finds the nodes' names in the lines of a cluster file's YAML, without parsing it. */
public final class ClusterNodeNames implements UnaryOperator<String> {
    private static final Pattern KEY = Pattern.compile("[ {-]*+(\\w++):(?: ++|$)");
    private static final Pattern ITEM = Pattern.compile(" *+- ++(?!\\{)");
    private static final Pattern LIST = Pattern.compile("['\"\\[]?((?:[^\\s'\"{}#,]++|,(?! \\w+:) ?)*+)");

    private boolean inNodes;
    private boolean inNames;
    private int entryIndentation = -1;

    private ClusterNodeNames() {}

    public static NodeCountCheck.Finder finder(SourceFile head) {
        return DocReader.looksLikeJson(head) ? new JsonNodeNames() : NodeCountCheck.byLine(new ClusterNodeNames());
    }

    @Override
    public String apply(String line) {
        Matcher key = KEY.matcher(line);
        boolean hasKey = key.lookingAt();
        if (hasKey && key.start(1) == 0) {
            inNodes = key.group(1).equals("nodes");
            return inNodes ? listAt(line, key.end()) : "";
        }
        Matcher item = ITEM.matcher(line);
        boolean isItem = item.lookingAt();
        if (inNodes && entryIndentation < 0 && line.stripLeading().startsWith("-")) {
            entryIndentation = line.indexOf('-');
        }
        if (hasKey) {
            inNames = key.group(1).equals("names");
            return inNodes && inNames ? listAt(line, key.end()) : "";
        }
        return inNodes && isItem && (inNames || line.indexOf('-') == entryIndentation) ? listAt(line, item.end()) : "";
    }

    private static String listAt(String line, int start) {
        Matcher list = LIST.matcher(line).region(start, line.length());
        if (!list.lookingAt() || line.startsWith(">", start) || line.startsWith("|", start)) {
            return "";
        }
        return line.startsWith("[", start) && list.group(1).endsWith("]")
                ? line.substring(list.start(1), list.end(1) - 1)
                : list.group(1);
    }
}
