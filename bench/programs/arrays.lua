local max = math.max

local function quicksort(xs, low, high)
  if low >= high then return end
  local pivot, i, j = xs[(low + high) // 2], low, high
  while i <= j do
    while xs[i] < pivot do i = i + 1 end
    while xs[j] > pivot do j = j - 1 end
    if i <= j then
      xs[i], xs[j] = xs[j], xs[i]
      i, j = i + 1, j - 1
    end
  end
  quicksort(xs, low, j)
  quicksort(xs, i, high)
end

local function common(xs, n)
  local rows = {}
  for i = 1, n + 1 do
    local row = { 0 }
    rows[i] = row
    for j = 2, n + 1 do
      if i == 1 then
        row[j] = 0
      elseif xs[i] % 4 == xs[n + j] % 4 then
        row[j] = rows[i - 1][j - 1] + 1
      else
        row[j] = max(rows[i - 1][j], row[j - 1])
      end
    end
  end
  return rows[n + 1][n + 1]
end

local xs, seed = {}, 1
for i = 1, 400000 do
  seed = seed * 48271 % 2147483647
  xs[i] = seed
end
local longest = common(xs, 1500)
quicksort(xs, 1, #xs)
print(longest .. " " .. xs[200001])
