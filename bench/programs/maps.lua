local names, counts, present, seed, most = {}, {}, {}, 1, 0
for i = 1, 5000 do names[i] = "name" .. (i - 1) end
for i = 1, 3000000 do
  seed = seed * 48271 % 2147483647
  local name = names[seed % 5000 + 1]
  counts[name] = (counts[name] or 0) + 1
  local key = 31 * (seed % 20011)
  if present[key] then present[key] = nil else present[key] = i end
end
for _, count in pairs(counts) do most = math.max(most, count) end
local size = 0
for _ in pairs(present) do size = size + 1 end
print(most .. " " .. size)
