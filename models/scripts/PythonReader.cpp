#include "models/scripts/PythonReader.h"

#include "models/scripts/PythonInterpreter.h"
#include "models/scripts/PythonRepairs.h"

namespace tw {

Result<PythonReading> readPython(const QList<ScriptPart>& parts, const NeighbourReader& readNeighbour,
                                 const std::function<bool(const PythonReading&)>& isEnough)
{
    try {
        QList<ParsedPart> parsed;
        QList<Finding> findings;
        for (const ScriptPart& part : parts)
            parsed.append({parseRepairing(part, parts.size() > 1, findings), {part.firstLine - 1}});

        const auto withFindings = [&findings](PythonReading reading) {
            reading.findings = findings;
            return reading;
        };
        PythonInterpreter plain(readNeighbour, PythonInterpreter::Defaults::Hold);
        plain.run(parsed);
        if (const PythonReading reading = plain.reading(); !isEnough || isEnough(reading))
            return withFindings(reading);

        PythonInterpreter exploring(readNeighbour, PythonInterpreter::Defaults::MayChange);
        exploring.run(parsed);
        if (!isEnough(exploring.reading()))
            exploring.callUncalledFunctions();
        return withFindings(exploring.reading());
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

} // namespace tw
