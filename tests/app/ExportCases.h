#pragma once

#include "tests/support/Jobs.h"

namespace tw::test {

/// Adds the columns `job` and `sendable`, and a row for each job that the exports are tried on.
void addExportCases();

/// Without gcloud's own defaults, and with numbers as text, since it sends some as strings.
Tree comparable(const Tree& body);

} // namespace tw::test
