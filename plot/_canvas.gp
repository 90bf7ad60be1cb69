# Opens the output, Width by Height pixels, with Title, Subject and Note above the plot.
PngScale = 1.5
if (InText) {
    TextLines = int(Height / LineHeight + 0.5)
    set terminal dumb nofeed noenhanced size 99, TextLines mono
    if (ansi) { set terminal dumb nofeed noenhanced size 99, TextLines ansi256 }
} else {
    if (ends_with(out, ".svg")) {
        set terminal svg size Width, Height noenhanced font "sans-serif,13" background "white"
    } else {
        if (!ends_with(out, ".png")) { print "out must end in .svg, .png or .txt"; exit status 2 }
        set terminal pngcairo size Width * PngScale, Height * PngScale noenhanced font "sans-serif,13" \
            fontscale 0.75 * PngScale linewidth PngScale pointscale PngScale dashlength 1.5 * PngScale \
            background "white"
    }
}
# A name that starts with | would be run as a command.
if (out ne "") { set output out[1:1] eq "/" ? out : "./".out }

PlotWidth = Width - Left - Right
PlotHeight = Height - Top - Bottom
set lmargin at screen Left / Width
set rmargin at screen 1 - Right / Width
set tmargin at screen 1 - Top / Height
set bmargin at screen Bottom / Height
unset key
set tics nomirror out scale 0.5, 0

Fits = int((Width - 40) / CharWidth)
# Returns the height on the screen of the nth line of text.
text_line(n) = (TextLines - n + 0.25) / (TextLines - 1)
if (InText) {
    set border 3
    set tics scale 0
    set label shortened(Title.": ".Subject, 98) at screen 0, text_line(1)
    set label shortened(Note, 98) at screen 0, text_line(2)
} else {
    set border 1 linecolor rgb Faint
    set tics textcolor rgb Faint
    set label Title at screen 20 / Width, 1 - 24 / Height font "sans-serif,19" textcolor rgb Ink
    set label shortened(Subject, Fits) at screen 20 / Width, 1 - 47 / Height textcolor rgb Ink
    set label shortened(Note, Fits + 15) at screen 20 / Width, 1 - 65 / Height font "sans-serif,12" \
        textcolor rgb Faint
    set style textbox opaque noborder margins 0.5, 0.5
    set style line 99 linecolor rgb Rule linewidth 1 dashtype solid
}
