-- 0 miss, 1 hit, 2 the caster, 3 the caster and a hit. The top row is forward.
AREA_BREATH = {
	{1, 1, 1, 1, 1},
	{0, 1, 1, 1, 0},
	{0, 1, 1, 1, 0},
	{0, 0, 1, 0, 0},
	{0, 0, 2, 0, 0},
}

-- The same spell cast forward and to the left.
AREADIAGONAL_BREATH = {
	{1, 1, 1, 1, 0},
	{1, 1, 1, 1, 0},
	{1, 1, 1, 1, 0},
	{1, 1, 1, 1, 0},
	{0, 0, 0, 0, 2},
}

HOOK = {
	{0, 1, 1},
	{0, 1, 0},
	{0, 2, 0},
}
