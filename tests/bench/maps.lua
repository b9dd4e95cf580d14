local names, counts = {}, {}
for i = 0, 499 do names[i + 1] = "item" .. i end
for i = 1, 5000000 do
  local name = names[i * 7 % 500 + 1]
  if counts[name] then counts[name] = counts[name] + i % 3 else counts[name] = 1 end
end
local checksum = 0
for i, name in ipairs(names) do checksum = checksum + counts[name] * ((i - 1) % 10) end
print(checksum)
