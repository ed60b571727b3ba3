local LIMIT, N = 500000, 200
local composite, a, b, c = {}, {}, {}, {}

local function sieve()
  local count = 0
  for i = 1, LIMIT - 1 do composite[i] = false end
  for i = 2, LIMIT - 1 do
    if not composite[i] then
      count = count + 1
      for j = 2 * i, LIMIT - 1, i do composite[j] = true end
    end
  end
  return count
end

local function multiply()
  for i = 1, N do
    local row, out = a[i], c[i]
    for j = 1, N do
      local sum = 0
      for k = 1, N do sum = sum + row[k] * b[k][j] end
      out[j] = sum
    end
  end
end

local primes, trace = 0, 0
for _ = 1, 20 do primes = sieve() end
for i = 1, N do
  a[i], b[i], c[i] = {}, {}, {}
  for j = 1, N do
    a[i][j] = (i + j - 2) % 7
    b[i][j] = (i - 1) * (j - 1) % 5
  end
end
for _ = 1, 4 do multiply() end
for i = 1, N do trace = trace + c[i][i] end
print(primes .. " " .. trace)
