// Records Java's answers for file filters. Run it with Java 17, on Linux:
//
//     java --add-opens java.base/sun.nio.fs=ALL-UNNAMED tools/record-java-filters.java < in > out
//
// Input and output are UTF-8 tables with a header line, split on tabs. The first three columns
// are the filter, the name and ignore-case (0 or 1); in the first two, %XX is the character
// U+00XX. The fourth is written anew: 1, 0, `error`, or `crash` if matching throws.

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

class RecordJavaFilters {
    private static final String PREFIX = "regex:";
    private static final Pattern ENCODED = Pattern.compile("%([0-9A-F]{2})");

    public static void main(String[] arguments) throws Exception {
        // A PathMatcher would normalise the name, and cannot ignore case on Linux. This is the
        // method behind it.
        Method globToRegex =
            Class.forName("sun.nio.fs.Globs").getDeclaredMethod("toUnixRegexPattern", String.class);
        globToRegex.setAccessible(true);

        var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var bytes = new OutputStreamWriter(System.out, StandardCharsets.UTF_8);
        try (var out = new PrintWriter(new BufferedWriter(bytes))) {
            in.readLine();
            out.print("filter\tname\tignore_case\texpected\n");
            for (String line; (line = in.readLine()) != null; ) {
                String[] row = line.split("\t", -1);
                String answer =
                    answer(globToRegex, decode(row[0]), decode(row[1]), row[2].equals("1"));
                out.print(String.join("\t", row[0], row[1], row[2], answer) + "\n");
            }
        }
    }

    private static String answer(Method globToRegex, String filter, String name, boolean ignoreCase)
            throws IllegalAccessException {
        if (filter.isEmpty() || filter.equals("*.*")) {
            return "1";
        }
        try {
            String regex = filter.startsWith(PREFIX)
                ? filter.substring(PREFIX.length())
                : (String) globToRegex.invoke(null, filter);
            int flags = ignoreCase ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
            return Pattern.compile(regex, flags).matcher(name).matches() ? "1" : "0";
        } catch (PatternSyntaxException | InvocationTargetException refusal) {
            return "error";
        } catch (RuntimeException | StackOverflowError failure) {
            return "crash";
        }
    }

    private static String decode(String field) {
        return ENCODED.matcher(field).replaceAll(code ->
            Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }
}
