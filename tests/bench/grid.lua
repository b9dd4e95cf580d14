local function new_grid()
  local grid = {}
  for y = 1, 66 do
    grid[y] = {}
    for x = 1, 66 do grid[y][x] = 0 end
  end
  return grid
end
local cells, next = new_grid(), new_grid()
for y = 1, 64 do
  for x = 1, 64 do
    if (x * x + y * 7) % 5 < 2 then cells[y + 1][x + 1] = 1 end
  end
end
local checksum = 0
for _ = 1, 600 do
  for y = 2, 65 do
    local above, row, below = cells[y - 1], cells[y], cells[y + 1]
    for x = 2, 65 do
      local near = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1] + below[x - 1] + below[x] + below[x + 1]
      if near == 3 or (near == 2 and row[x] == 1) then
        next[y][x] = 1
        checksum = checksum + 1
      else
        next[y][x] = 0
      end
    end
  end
  cells, next = next, cells
end
print(checksum)
