#pragma once

namespace tw {

enum class Appearance { System, Light, Dark };

/// Sets the application's style, palette, font and style sheet.
void applyTheme(Appearance appearance);

} // namespace tw
