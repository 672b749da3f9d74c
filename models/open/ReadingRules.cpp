#include "models/open/ReadingRules.h"

namespace tw {

Rules readingRules()
{
    return {
        {"unreadable", Severity::Error, tr("The file can be read as a job."),
         tr("The message names the cause and the line. The exit status is 2."), nullptr},
        {"duplicate-key", Severity::Warning, tr("No key is given twice."),
         tr("gcloud takes the first and other readers the last."), nullptr},
        {"unquoted-value", Severity::Warning, tr("Text that looks like a number, date or boolean is in quotes."),
         tr("gcloud reads 2.10 as the number 2.1 and yes as true, and then fails."), nullptr},
        {"mended-text", Severity::Warning, tr("The text is as gcloud reads it."),
         tr("Code fences, tabs, curly quotes and no-break spaces are repaired on opening, if the text can’t be read "
            "with them."),
         nullptr},
        {"mended-slip", Severity::Warning, tr("A command or dict has no slip."),
         tr("A stray backslash, a missing comma or a misspelt top key is read as it was meant."), nullptr},
        {"other-spelling", Severity::Warning, tr("Tiers and accelerators are spelt as the API spells them."),
         tr("gcloud’s flags take basic-gpu; its config files take only BASIC_GPU."), nullptr},
        {"gcloud-shape", Severity::Warning, tr("A config has the shape that gcloud’s --config takes."),
         tr("gcloud sends other shapes on without a word, and the service refuses them."), nullptr},
        {"config-missing", Severity::Todo, tr("A command’s --config file can be found."),
         tr("It is looked for in the script, in the script’s folder, and in the folders above it within the project."),
         nullptr},
        {"config-read", Severity::Note, tr("Tells which file a script’s job was read from."),
         tr("Nothing in a script is ever run."), nullptr},
        {"assumed-value", Severity::Warning, tr("A script’s values are certain. Only a note where it gives a default."),
         tr("Nothing in a script is run, so what depends on its surroundings is taken as it most likely is."), nullptr},
        {"unread-flag", Severity::Warning, tr("Every part of a command has a place in the job."),
         tr("What has none is left out."), nullptr},
        {"unread-part", Severity::Todo, tr("No whole block of the job is an unknown variable or expression."),
         tr("A single value becomes a blank to fill in, but a block has to be set up in the wizard."), nullptr},
        {"service-refusal", Severity::Error,
         tr("Shows the service’s own refusal of a submitted job, at the field that it names."),
         tr("The service knows things that no catalog does, such as what your project may use."), nullptr},
        {"server-fields", Severity::Note, tr("Tells of fields from a job’s description that are left out."),
         tr("State, times and results belong to a job that has run, not to a new one."), nullptr},
    };
}

} // namespace tw
