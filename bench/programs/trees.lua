local function grow(depth)
  if depth == 0 then return {} end
  return { left = grow(depth - 1), right = grow(depth - 1) }
end

local function size(tree)
  if tree.left == nil then return 1 end
  return 1 + size(tree.left) + size(tree.right)
end

local lasting, total = grow(16), 0
for depth = 4, 16, 4 do
  for _ = 1, 1 << (19 - depth) do total = total + size(grow(depth)) end
end
print(total .. " " .. size(lasting))
