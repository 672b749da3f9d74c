#pragma once

#include "models/base/Severity.h"

#include <QColor>
#include <QFont>

namespace tw {

struct Theme {
    QColor canvas;
    QColor surface;
    QColor line; ///< Between areas.
    QColor edge; ///< Around controls.
    QColor text;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor accentSoft;
    QColor onAccent;
    QColor success;
    QColor warning;
    QColor warningSoft;
    QColor error;
    QColor errorSoft;
    QList<QColor> roles;

    QColor of(Severity severity) const;
};

const Theme& theme();
void setDarkTheme(bool isDark);

/// The one spacing scale, in logical pixels.
namespace space {
constexpr int xs = 4;
constexpr int s = 8;
constexpr int m = 12;
constexpr int l = 16;
constexpr int xl = 24;
} // namespace space

/// About the width of this many characters, so that sizes follow the font.
int textWidth(int characters);
QFont scaledFont(double factor, QFont::Weight weight = QFont::Normal);
QFont codeFont();

} // namespace tw
