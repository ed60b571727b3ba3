local sqrt = math.sqrt

local function Body(radius, weight)
  local speed = radius == 0 and 0.0 or sqrt(1 / radius)
  return { x = radius, y = 0.0, z = 0.01 * radius, vx = 0.0, vy = speed, vz = 0.0, mass = weight }
end

local COUNT, bodies = 5, {}

local function advance(dt)
  for i = 1, COUNT do
    local a = bodies[i]
    for j = i + 1, COUNT do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local squared = dx * dx + dy * dy + dz * dz
      local pull = dt / (squared * sqrt(squared))
      local on_a, on_b = b.mass * pull, a.mass * pull
      a.vx = a.vx - dx * on_a
      a.vy = a.vy - dy * on_a
      a.vz = a.vz - dz * on_a
      b.vx = b.vx + dx * on_b
      b.vy = b.vy + dy * on_b
      b.vz = b.vz + dz * on_b
    end
  end
  for i = 1, COUNT do
    local body = bodies[i]
    body.x = body.x + dt * body.vx
    body.y = body.y + dt * body.vy
    body.z = body.z + dt * body.vz
  end
end

for i = 1, COUNT do bodies[i] = Body(2.0 * (i - 1), i == 1 and 1.0 or 0.0001) end
for _ = 1, 300000 do advance(0.01) end
print(math.floor(1e6 * bodies[2].x))
