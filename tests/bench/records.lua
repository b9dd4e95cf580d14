local particles = {}
for i = 1, 1000 do
  particles[i] = { x = i % 64, y = i % 48, vx = i % 7 - 3, vy = i % 5 - 2, age = 0 }
end
for _ = 1, 3000 do
  for i = 1, #particles do
    local p = particles[i]
    local x, y = p.x + p.vx * 0.25, p.y + p.vy * 0.25
    if y > 100 or y < 0 then p.vy = -p.vy end
    p.x, p.y = x, y
    p.age = p.age + 1
  end
end
local checksum = 0
for _, p in ipairs(particles) do checksum = checksum + (p.x + p.y) * 4 + p.age end
print(string.format("%.0f", checksum))
