// `tsc --checkJs`, except that a file in tsconfig.json's `exclude` is not reported when imported.
import ts from "typescript";

const root = ts.sys.getCurrentDirectory();
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const host = ts.createCompilerHost(options);
const program = ts.createProgram(fileNames, options, host);
const faults = ts.sortAndDeduplicateDiagnostics([
  ...errors,
  ...fileNames.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name))),
]);

ts.sys.write(ts.formatDiagnostics(faults, host));
ts.sys.exit(faults.length ? 1 : 0);
