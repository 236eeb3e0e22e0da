package replay

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"bottune/engine/cellularena"
	"bottune/internal/report/page"
)

// The pictures' colours are those of the light theme in replay.css.
var (
	floorColour    = rgb(0xf3f1ea)
	gridColour     = rgb(0xe4e1d7)
	wallColour     = rgb(0xb4b1a7)
	white          = rgb(0xffffff)
	seatColours    = [2]color.RGBA{rgb(0x1f62d0), rgb(0xe06a14)}
	proteinColours = map[string]color.RGBA{
		"A": rgb(0x23874b), "B": rgb(0x96700a), "C": rgb(0x8a50c8), "D": rgb(0xc73a72),
	}

	blockedColour = rgb(0x1c2128)
	earlyColour   = rgb(0x173f9c)
	lateColour    = rgb(0x4fc3e8)
	laterColour   = rgb(0xb9c2d0)
	chefColour    = rgb(0xf08a3c)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// letterStrokes draws the four proteins' names, which saves carrying a font.
var letterStrokes = map[string]shape{
	"A": {{-11, 13}, {0, -13}, {11, 13}, {8, 6}, {-8, 6}},
	"B": {{-8, 0}, {4, 0}, {8, -4}, {8, -9}, {4, -13}, {-8, -13}, {-8, 13}, {5, 13}, {10, 9}, {10, 4}, {4, 0}},
	"C": arc(13, 45),
	"D": {{-9, -13}, {1, -13}, {8, -9}, {11, -3}, {11, 3}, {8, 9}, {1, 13}, {-9, 13}, {-9, -13}},
}

// A canvas draws shapes in the cells of a board.
type canvas struct {
	*image.RGBA
	raster vector.Rasterizer
}

const (
	cellPixels = 48
	cellUnits  = 100
)

func (c *canvas) fill(at look, s shape, colour color.RGBA) {
	const reach = 2 * cellPixels // a shape stays within the cells beside its own
	c.raster.Reset(2*reach, 2*reach)
	for i, p := range s {
		x, y := float32(reach+p[0]*cellPixels/cellUnits), float32(reach+p[1]*cellPixels/cellUnits)
		if i == 0 {
			c.raster.MoveTo(x, y)
		}
		c.raster.LineTo(x, y)
	}
	c.raster.ClosePath()
	mask := image.NewAlpha(c.raster.Bounds())
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	corner := image.Pt(at.X*cellPixels+cellPixels/2-reach, at.Y*cellPixels+cellPixels/2-reach)
	draw.DrawMask(c, mask.Rect.Add(corner), image.NewUniform(colour), image.Point{}, mask, image.Point{}, draw.Over)
}

// stroke draws a line through some points, as a box round each stretch.
func (c *canvas) stroke(at look, line shape, width float64, colour color.RGBA) {
	for i, to := range line[1:] {
		from := line[i]
		scale := width / 2 / math.Hypot(to[0]-from[0], to[1]-from[1])
		dx, dy := scale*(to[0]-from[0]), scale*(to[1]-from[1])
		from, to = point{from[0] - dx/2, from[1] - dy/2}, point{to[0] + dx/2, to[1] + dy/2}
		c.fill(at, shape{{from[0] - dy, from[1] + dx}, {to[0] - dy, to[1] + dx},
			{to[0] + dy, to[1] - dx}, {from[0] + dy, from[1] - dx}}, colour)
	}
}

func (s *arenaScene) picture() image.Image {
	const linkWidth, letterWidth, sourceRadius, eyeRadius = 13, 6, 29, 15
	c := &canvas{RGBA: image.NewRGBA(image.Rect(0, 0, s.Width*cellPixels, s.Height*cellPixels))}
	draw.Draw(c, c.Rect, image.NewUniform(gridColour), image.Point{}, draw.Src)
	tile := rectangle(-48, -48, 48, 48)
	for y := range s.Height {
		for x := range s.Width {
			c.fill(look{X: x, Y: y}, tile, floorColour)
		}
	}
	final := slices.DeleteFunc(slices.Clone(s.Pieces), func(p *piece) bool { return p.Until < len(s.Frames) })
	for _, p := range final {
		switch {
		case p.Kind == wall:
			c.fill(p.look, tile, wallColour)
		case p.Kind == source:
			c.fill(p.look, arc(sourceRadius, 0), proteinColours[p.Protein])
			c.stroke(p.look, letterStrokes[p.Protein], letterWidth, white)
		case p.Link != [2]int{}:
			c.stroke(p.look, shape{{}, {float64(cellUnits * p.Link[0]), float64(cellUnits * p.Link[1])}}, linkWidth,
				seatColours[p.Owner])
		}
	}
	for _, p := range final {
		if body, isOrgan := shapes[p.Kind]; isOrgan {
			c.fill(p.look, body.turned(p.Facing), seatColours[p.Owner])
		}
		if p.Kind == cellularena.Root.String() {
			c.fill(p.look, arc(eyeRadius, 0), floorColour)
		}
	}
	return c.RGBA
}

func (s *snakeScene) picture() image.Image {
	const longestSide = 1200
	scale := max(1, longestSide/max(s.Rows, s.Cols))
	board := image.NewRGBA(image.Rect(0, 0, scale*s.Cols, scale*s.Rows))
	draw.Draw(board, board.Rect, image.NewUniform(floorColour), image.Point{}, draw.Src)
	paint := func(cell int, colour color.RGBA) {
		for pixel := range scale * scale {
			board.SetRGBA(scale*(cell%s.Cols)+pixel%scale, scale*(cell/s.Cols)+pixel/scale, colour)
		}
	}
	for _, cell := range s.Blocked {
		paint(cell, blockedColour)
	}
	for _, t := range s.taken {
		switch {
		case t.byChef:
			paint(t.cell, chefColour)
		case t.turn > s.FirstEnded:
			paint(t.cell, laterColour)
		default:
			paint(t.cell, blend(earlyColour, lateColour, float64(t.turn)/float64(s.FirstEnded)))
		}
	}
	return board
}

func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// IsReplay reports whether a file is one of our pages, or a picture in our colours that no other program has saved.
func IsReplay(content []byte) bool {
	const afterHeader = 37 // where other programs put a chunk of their own before the pixels
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return page.IsPage(content)
	}
	ours := []color.Color{floorColour, blockedColour, earlyColour}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if slices.Contains(ours, picture.At(x, y)) {
				return bytes.HasPrefix(content[afterHeader:], []byte("IDAT"))
			}
		}
	}
	return false
}
